import { join } from "node:path";
import type { Source } from "../corpus.ts";
import { memoryRow, peakMemory } from "../memory.ts";
import { type Program, skills } from "../program.ts";
import type { Sandbox } from "../sandbox.ts";
import type { Comparison, Suite } from "../suite.ts";
import { timeInTurn } from "../timing.ts";
import { buildTree } from "../tree.ts";

const GROWTH = 12;
const ONE_FILE = ".agents/skills/skill-0/SKILL.md";
const GROWING = [["discover"], ["index"], ["validate"]];
const OTHERS = [["show", "skill-0"], ["touch", "skill-0"], ["search", "test"], ["stats"], ["hosts"], [
  "validate",
  "--preset",
  "strict",
]];

/** Makes a workspace of its own with so many skills, and gives a way to run commands in it. */
async function workspaceOf(
  sandbox: Sandbox,
  corpus: readonly Source[],
  count: number,
): Promise<(args: string[]) => Program> {
  const workspace = join(sandbox.dir, `workspace-${count}`);
  Deno.mkdirSync(join(workspace, ".git"), { recursive: true });
  await buildTree({ ...sandbox, workspace }, corpus, count);
  return (args) => ({ ...skills(...args), cwd: workspace, exitCode: args[0] === "validate" ? [0, 1] : 0 });
}

/** How time and memory grow with the number of skills. */
export const scale: Suite = {
  name: "scale",
  async run(sandbox: Sandbox, corpus: readonly Source[]): Promise<Comparison[]> {
    const [few, many] = [await workspaceOf(sandbox, corpus, 50), await workspaceOf(sandbox, corpus, 10_000)];
    const rows = timeInTurn(sandbox, {
      rounds: 15,
      baseline: { label: "among 50", program: few(["validate", ONE_FILE]) },
      contenders: [{ label: "`validate` on one file among 10,000", program: many(["validate", ONE_FILE]), target: 4 }],
    });
    for (const args of [...GROWING, ...OTHERS]) {
      rows.push(
        memoryRow(sandbox, { label: `\`${args.join(" ")}\`, 10,000 skills, cold`, program: many(args), cold: true }),
      );
    }
    const most = await workspaceOf(sandbox, corpus, 100_000);
    for (const args of GROWING) {
      const baseline = { label: "10,000 skills", program: many(args) };
      const contender = { label: `\`${args[0]}\`, 100,000 skills`, program: most(args), target: GROWTH };
      rows.push(...timeInTurn(sandbox, { rounds: 3, baseline, contenders: [contender] }));
      const [value, baselineValue] = [peakMemory(sandbox, contender), peakMemory(sandbox, baseline)];
      rows.push({
        label: `${contender.label}, memory`,
        value,
        baselineLabel: baseline.label,
        baselineValue,
        unit: "MiB",
        target: GROWTH,
      });
    }
    return rows;
  },
};
