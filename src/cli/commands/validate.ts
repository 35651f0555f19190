import { buildCommand, type Command } from "../../deps/stricli.ts";
import { SkillsError } from "../../system/errors.ts";
import { print } from "../../system/output.ts";
import { paths as somePaths } from "../completion/values.ts";
import type { Context } from "../context.ts";
import { catalogOptions, docs, SHARED_FLAGS, type SharedFlags, toggle } from "../flags.ts";
import { pathPrinter, printJson } from "../json.ts";
import { printBriefly } from "../reporters/brief.ts";
import { painter } from "../terminal.ts";

interface Flags extends SharedFlags {
  "allow-empty"?: boolean;
}

/** `skills validate` */
export const validateCommand: Command<Context> = buildCommand({
  docs: {
    customUsage: ["[PATH]..."],
    ...docs(
      "Check skills, and say where each fault is and what was expected",
      "With no PATH it checks\nevery skill in the workspace. It exits 1 if it finds an error.",
      "skills validate",
      "skills validate .claude/skills/deploy/SKILL.md --json",
    ),
  },
  parameters: {
    flags: { "allow-empty": toggle("Succeed when a folder holds no skill"), ...SHARED_FLAGS },
    positional: {
      kind: "array",
      parameter: {
        placeholder: "PATH",
        brief: "A folder to walk, or any file of a skill",
        parse: String,
        proposeCompletions: somePaths,
      },
    },
  },
  async func(this: Context, flags: Flags, ...paths: string[]): Promise<void> {
    const { runValidation } = await import("../../api/validate.ts");
    const show = pathPrinter();
    const { walked, ...result } = await runValidation({ ...catalogOptions(flags), paths }, show);
    const hasErrors = result.diagnostics.some(({ severity }) => severity === "error");
    if (walked.length > 0 && result.checked === 0 && !hasErrors && !flags["allow-empty"]) {
      printBriefly(result.diagnostics);
      throw new SkillsError(
        "no_skills",
        `no skill found in ${walked.map((folder) => `'${show(folder)}'`).join(", ")}: expected a NAME/SKILL.md, or a ` +
          "NAME.md in a --root. Pass --allow-empty to accept that.",
      );
    }
    if (flags.json) printJson(result);
    else print("stdout", (await import("../reporters/text.ts")).textReport(result, painter("stdout")));
    if (hasErrors) this.outcome.exitCode = 1;
  },
});
