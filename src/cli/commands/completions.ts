import { buildCommand, type Command } from "../../deps/stricli.ts";
import { print } from "../../system/output.ts";
import type { Shell } from "../completion/scripts.ts";
import { oneOfThese } from "../completion/values.ts";
import type { Context } from "../context.ts";
import { docs } from "../flags.ts";

const SHELLS: readonly Shell[] = ["bash", "zsh", "fish"];

/** `skills completions` */
export const completionsCommand: Command<Context> = buildCommand({
  docs: docs(
    "Print a script that completes commands, flags and skill names",
    "Load it from your shell's\nstart-up file.",
    'eval "$(skills completions bash)"',
    'eval "$(skills completions zsh)"    # after compinit',
    "skills completions fish > ~/.config/fish/completions/skills.fish",
  ),
  parameters: {
    positional: {
      kind: "tuple",
      parameters: [
        {
          placeholder: "SHELL",
          brief: "bash, zsh or fish",
          parse: String,
          proposeCompletions: oneOfThese(() => SHELLS),
        },
      ],
    },
  },
  async func(this: Context, _flags: Record<never, never>, shell: string): Promise<void> {
    const [{ oneOf }, { SCRIPTS }] = await Promise.all([
      import("../../api/arguments.ts"),
      import("../completion/scripts.ts"),
    ]);
    print("stdout", SCRIPTS[oneOf("the shell", shell as Shell, SHELLS)]);
  },
});
