import { buildCommand, type Command } from "../../deps/stricli.ts";
import { oneOfThese } from "../completion/values.ts";
import type { Context } from "../context.ts";
import { docs, SHARED_FLAGS } from "../flags.ts";

/** `skills rules` */
export const rulesCommand: Command<Context> = buildCommand({
  docs: docs(
    "List the rules of validate, or explain one",
    "It shows their defaults, whatever the config says.",
    "skills rules",
    "skills rules broken-link",
  ),
  parameters: {
    flags: { json: SHARED_FLAGS.json },
    positional: {
      kind: "tuple",
      parameters: [
        {
          placeholder: "RULE",
          brief: "The id that a finding gives",
          optional: true,
          parse: String,
          proposeCompletions: oneOfThese(async () => (await import("../../lint/ids.ts")).RULE_IDS),
        },
      ],
    },
  },
  async func(this: Context, { json }: { json?: boolean }, id?: string): Promise<void> {
    (await import("../reporters/manual.ts")).printManual(id, json ?? false);
  },
});
