import type { Source } from "../corpus.ts";
import { memoryRow } from "../memory.ts";
import { skills } from "../program.ts";
import type { Sandbox } from "../sandbox.ts";
import type { Comparison, Suite } from "../suite.ts";
import { timeInTurn } from "../timing.ts";
import { buildTree } from "../tree.ts";

const program = skills(
  "index",
  "--query",
  "Our deployment pipeline fails on a flaky integration test. Find the cause and fix it.",
);

/** What a query adds to an index. */
export const query: Suite = {
  name: "query",
  async run(sandbox: Sandbox, corpus: readonly Source[]): Promise<Comparison[]> {
    await buildTree(sandbox, corpus, 1000);
    const times = timeInTurn(sandbox, {
      rounds: 21,
      baseline: { label: "`index`, warm", program: skills("index") },
      contenders: [{ label: "`index --query`, 1,000 skills, warm", program, target: 2 }],
    });
    await buildTree(sandbox, corpus, 10_000);
    // Every file has changed, so the first of these makes all the terms and the second finds them cached.
    const states = ["cold", "warm"].map((state) => ({ label: `\`index --query\`, 10,000 skills, ${state}`, program }));
    return [...times, ...states.map((contender) => memoryRow(sandbox, contender))];
  },
};
