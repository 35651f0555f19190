/**
 * Simulates months of use, and reports how often the needed skill was in the index under each policy. It exits 1 if
 * ours is more than a point below plain recency in any phase, or less than 15 above it after a bulk install.
 *
 *     deno run scripts/simulate_use.ts [SEEDS]
 *
 * @module
 */
import { shortfalls, simulate } from "./simulate_use/simulate.ts";

const count = Number(Deno.args[0] ?? 20);
if (!Number.isSafeInteger(count) || count < 1 || Deno.args.length > 1) {
  console.error("usage: simulate_use.ts [SEEDS], where SEEDS is how many users to simulate (default 20)");
  Deno.exit(2);
}

const scores = simulate(Array.from({ length: count }, (_, index) => index + 1));
console.log("| Phase | Needs | Plain recency | Ours | Best possible | Recency with no line of names |");
console.log("| --- | --: | --: | --: | --: | --: |");
for (const { phase, needs, recency, ours, best, recencyWithoutNames } of scores) {
  const shares = [recency, ours, best, recencyWithoutNames].map((share) => `${share.toFixed(1)}%`);
  console.log(`| ${[phase, needs, ...shares].join(" | ")} |`);
}
const missed = shortfalls(scores);
for (const line of missed) console.error(line);
Deno.exit(missed.length > 0 ? 1 : 0);
