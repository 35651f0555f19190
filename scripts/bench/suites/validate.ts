import type { Source } from "../corpus.ts";
import { baseline, skills } from "../program.ts";
import type { Sandbox } from "../sandbox.ts";
import type { Comparison, Suite } from "../suite.ts";
import { timeInTurn } from "../timing.ts";
import { buildTree } from "../tree.ts";

const COUNT = 1000;
const TARGET = 8;

/** Linting a large collection with its resources, against the cost of merely reading its skill files. */
export const validate: Suite = {
  name: "validate",
  async run(sandbox: Sandbox, corpus: readonly Source[]): Promise<Comparison[]> {
    const { root } = await buildTree(sandbox, corpus, COUNT, { withResources: true });
    // Real skills have errors, and whether these do depends on the corpus.
    const program = { ...skills("validate"), exitCode: [0, 1] };
    const linting = timeInTurn(sandbox, {
      rounds: 15,
      baseline: { label: "list and read", program: baseline("list_and_read.ts", root) },
      contenders: [
        { label: "`validate`, 1,000 skills, cold", program, cold: true },
        { label: "`validate`, 1,000 skills, warm", program, target: TARGET },
      ],
    });
    return linting.concat(timeInTurn(sandbox, {
      rounds: 11,
      baseline: { label: "`validate`, warm", program },
      contenders: [{ label: "`hosts`, 1,000 skills", program: skills("hosts"), target: 2 }],
    }));
  },
};
