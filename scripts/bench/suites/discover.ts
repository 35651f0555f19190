import type { Source } from "../corpus.ts";
import { baseline, skills } from "../program.ts";
import type { Sandbox } from "../sandbox.ts";
import type { Comparison, Suite } from "../suite.ts";
import { timeInTurn } from "../timing.ts";
import { assertListed, buildTree } from "../tree.ts";

const COUNT = 10_000;
const TARGET = 3;

/** Listing a very large catalog, against the cost of merely reading its files. */
export const discover: Suite = {
  name: "discover",
  async run(sandbox: Sandbox, corpus: readonly Source[]): Promise<Comparison[]> {
    const { root, names } = await buildTree(sandbox, corpus, COUNT);
    const label = `\`discover --json\`, ${COUNT.toLocaleString("en")} skills`;
    const program = skills("discover", "--json", "--no-builtin");
    const comparisons = timeInTurn(sandbox, {
      rounds: 11,
      baseline: { label: "list and read", program: baseline("list_and_read.ts", root) },
      contenders: [
        { label: `${label}, cold`, program, cold: true, target: TARGET },
        { label: `${label}, warm`, program, target: TARGET },
      ],
    });
    // Building the tree checked a cold run's answer; this checks a warm one's.
    assertListed(sandbox, names);
    return comparisons;
  },
};
