import { join } from "node:path";
import type { Source } from "../corpus.ts";
import { baseline, type Program, skills } from "../program.ts";
import type { Sandbox } from "../sandbox.ts";
import type { Comparison, Suite } from "../suite.ts";
import { timeInTurn } from "../timing.ts";
import { buildTree } from "../tree.ts";

const TARGET = 2;

/** The hook, which runs after every tool call. */
export const hook: Suite = {
  name: "hook",
  async run(sandbox: Sandbox, corpus: readonly Source[]): Promise<Comparison[]> {
    const { root, names } = await buildTree(sandbox, corpus, 50);
    const after = (tool_name: string, tool_input: object): Program => ({
      ...skills("hook", "--host", "claude-code"),
      stdin: JSON.stringify({ hook_event_name: "PostToolUse", cwd: sandbox.workspace, tool_name, tool_input }),
    });
    return timeInTurn(sandbox, {
      rounds: 31,
      baseline: { label: "empty script", program: { ...baseline("empty.ts"), stdin: "" } },
      contenders: [
        {
          label: "`hook`, a read of another file",
          program: after("Read", { file_path: join(sandbox.workspace, "main.ts") }),
          target: TARGET,
        },
        {
          label: "`hook`, a shell command",
          program: after("Bash", { command: "git status && cat README.md" }),
          target: TARGET,
        },
        {
          label: "`hook`, a read of a skill",
          program: after("Read", { file_path: join(root, names[0]!, "SKILL.md") }),
        },
      ],
    });
  },
};
