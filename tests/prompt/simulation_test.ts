import { shortfalls, simulate } from "../../scripts/simulate_use/simulate.ts";
import { assert } from "../support/deps.ts";

Deno.test("simulate() finds our policy level with plain recency, far ahead after a bulk install, and below the best", () => {
  const scores = simulate([1, 2, 3, 4, 5]);
  assert.deepEqual(shortfalls(scores), []);
  for (const { phase, ours, best } of scores) assert.ok(ours < best, phase);
});

Deno.test("shortfalls() reports a loss of over a point, and a lead of under 15 after a bulk install", () => {
  const score = { needs: 100, recency: 50, best: 99, recencyWithoutNames: 50 };
  assert.equal(shortfalls([{ ...score, phase: "habits", ours: 49 }]).length, 0);
  assert.equal(shortfalls([{ ...score, phase: "habits", ours: 48.9 }]).length, 1);
  assert.equal(shortfalls([{ ...score, phase: "bulk install, first week", ours: 64.9 }]).length, 1);
});
