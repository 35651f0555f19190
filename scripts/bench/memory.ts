import { join } from "node:path";
import { run } from "./program.ts";
import { type Sandbox, withEmptyCache } from "./sandbox.ts";
import type { Comparison } from "./suite.ts";
import type { Contender } from "./timing.ts";

const LIMIT_MIB = 512;

/** The peak resident memory of one run of a Deno program, in MiB. */
export function peakMemory(sandbox: Sandbox, { program, cold }: Contender): number {
  const file = join(sandbox.dir, "peak-memory");
  const { env, ...rest } = cold ? withEmptyCache(sandbox) : sandbox;
  const args = program.args.toSpliced(1, 0, "--preload", join(import.meta.dirname!, "baselines", "report_memory.ts"));
  run({ ...rest, env: { ...env, SKILLS_BENCH_MEMORY: file } }, { ...program, args });
  return Number(Deno.readTextFileSync(file)) / 1024;
}

/** A program's peak memory against the limit that every command keeps to. */
export function memoryRow(sandbox: Sandbox, contender: Contender): Comparison {
  const value = peakMemory(sandbox, contender);
  return {
    label: `${contender.label}, memory`,
    value,
    baselineLabel: "limit",
    baselineValue: LIMIT_MIB,
    unit: "MiB",
    target: 1,
  };
}
