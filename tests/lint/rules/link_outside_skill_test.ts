import { skill } from "../../support/project.ts";
import { testRule, withBody } from "./findings.ts";

testRule("link-outside-skill", {
  "finds a link to a sibling skill": [{ ...withBody("[a](../a/SKILL.md)"), "skills/a/SKILL.md": skill("a") }, 6],
  "leaves a link that comes back alone": [withBody("[a](../tidy/r/a.md)", { "r/a.md": "[b](../SKILL.md)" })],
  "leaves a missing file to broken-link": [withBody("[a](../gone.md)")],
});
