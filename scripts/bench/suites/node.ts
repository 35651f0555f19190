import { join } from "node:path";
import { nodePath } from "../../build/checkout.ts";
import { buildDist, NODE_CLI } from "../../build/dist.ts";
import type { Source } from "../corpus.ts";
import type { Program } from "../program.ts";
import type { Sandbox } from "../sandbox.ts";
import type { Comparison, Suite } from "../suite.ts";
import { timeInTurn } from "../timing.ts";
import { buildTree } from "../tree.ts";

const COUNT = 50;
const TARGET = 3;

/** The start-up of the Node package, which it builds first. */
export const node: Suite = {
  name: "node",
  async run(sandbox: Sandbox, corpus: readonly Source[]): Promise<Comparison[]> {
    buildDist();
    const { names } = await buildTree(sandbox, corpus, COUNT);
    const executable = nodePath();
    const skills = (...args: string[]): Program => ({ executable, args: [NODE_CLI, ...args] });
    // CommonJS, which Node starts sooner than a module, so that the ratio includes what loading modules costs.
    const empty = join(sandbox.dir, "empty.cjs");
    Deno.writeTextFileSync(empty, "");
    return timeInTurn(sandbox, {
      rounds: 31,
      baseline: { label: "empty Node script", program: { executable, args: [empty] } },
      contenders: [
        { label: `Node: \`show\`, ${COUNT} skills`, program: skills("show", names[0]!), target: TARGET },
        { label: `Node: \`index\`, ${COUNT} skills, warm`, program: skills("index") },
      ],
    });
  },
};
