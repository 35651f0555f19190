import { type Program, run } from "./program.ts";
import { type Sandbox, withEmptyCache } from "./sandbox.ts";
import type { Comparison } from "./suite.ts";

/** A program to time. */
export interface Contender {
  label: string;
  program: Program;
  /** Start every run with an empty cache folder, leaving the other contenders' cache as it is. */
  cold?: boolean;
  /** The highest acceptable ratio to the baseline. */
  target?: number;
}

/** Programs to time against one baseline. */
export interface Race {
  baseline: Contender;
  contenders: readonly Contender[];
  rounds: number;
}

// Untimed: the first fills Deno's caches and the product's, the second runs the code that reads them.
const WARM_UP_ROUNDS = 2;

/** Compares median times. The programs take turns, so that a busy moment of the machine slows them all alike. */
export function timeInTurn(sandbox: Sandbox, { baseline, contenders, rounds }: Race): Comparison[] {
  const samples = new Map<Contender, number[]>();
  for (const contender of [baseline, ...contenders]) samples.set(contender, []);

  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    for (const [{ program, cold }, times] of samples) {
      const { milliseconds } = run(cold ? withEmptyCache(sandbox) : sandbox, program);
      if (round >= 0) times.push(milliseconds);
    }
  }

  return contenders.map((contender: Contender): Comparison => ({
    label: contender.label,
    value: median(samples.get(contender)!),
    baselineLabel: baseline.label,
    baselineValue: median(samples.get(baseline)!),
    unit: "ms",
    target: contender.target,
  }));
}

/** The middle of `values`, which must not be empty. */
export function median(values: readonly number[]): number {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}
