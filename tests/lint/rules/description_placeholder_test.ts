import { skill } from "../../support/project.ts";
import { FILE, testRule } from "./findings.ts";

const cases = (descriptions: string[], verb: string, ...lines: number[]) =>
  descriptions.map((text) => [
    `${verb} '${text}'`,
    [{ [FILE]: skill("tidy", { description: JSON.stringify(text) }) }, ...lines],
  ]);

testRule(
  "description-placeholder",
  Object.fromEntries([
    ...cases(
      [
        "TODO - fill in",
        "[TODO: say when]",
        "tbd",
        "...",
        "tidy",
        "<description>",
        "{{ summary }}",
        "Your description here",
        "What this skill does and when to use it.",
        "Replace with description of the skill.",
      ],
      "finds",
      3,
    ),
    ...cases([
      "Todo list for the team",
      "TODO.md upkeep",
      "TODO-comment scanner",
      "[WIP] Deploys the site",
      "Test the build",
      "What this skill does: reviews pull requests",
      "整理日志",
      "Архивирует журналы",
    ], "accepts"),
  ]),
);
