import { type HistoryRecord, parseRecords } from "../../src/usage/records.ts";
import { Usage } from "../../src/usage/usage.ts";
import { assert, fc } from "../support/deps.ts";

function fold(records: HistoryRecord[]) {
  const usage = new Usage();
  for (const record of records) usage.add(JSON.parse(JSON.stringify(record)));
  return usage;
}

const rankOf = (usage: Usage, name: string) => usage.totals.get(name)!.rank;

Deno.test("Usage ranks a later use higher, within one millisecond and after the clock jumps back", () => {
  const usage = fold([
    { type: "use", at: 9e12, names: ["a"] },
    { type: "use", at: 1e12, names: ["b"] },
    { type: "use", at: 1e12, names: ["c"] },
  ]);
  assert.ok(rankOf(usage, "a") < rankOf(usage, "b") && rankOf(usage, "b") < rankOf(usage, "c"));
  assert.equal(usage.totals.get("c")!.at, 1e12);
});

Deno.test("Usage counts a use at a stated earlier time without making it the last", () => {
  const usage = fold([{ type: "use", at: 50, names: ["a"] }, { type: "use", at: 10, names: ["a"], stated: true }]);
  assert.deepEqual(usage.totals.get("a"), { uses: 2, at: 50, rank: 50 });
});

Deno.test("Usage.summary() can replace any first part of a history", async () => {
  const names = fc.uniqueArray(fc.constantFrom("a", "b", "__proto__", "字"));
  const at = fc.integer({ min: 0, max: 50 });
  const record = fc.oneof(
    fc.record({ type: fc.constant("use" as const), at, names, stated: fc.constantFrom(true as const, undefined) }),
    fc.record({ type: fc.constantFrom("seen" as const, "arrival" as const), at, names }),
  );
  const view = ({ totals, sightings, recent, wasIndexed }: Usage) => ({ totals, sightings, recent, wasIndexed });
  await fc.assert(
    fc.property(fc.array(record), fc.array(record), (before, after) => {
      assert.deepEqual(view(fold([...fold(before).summary(), ...after])), view(fold([...before, ...after])));
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("Usage still ranks later uses higher after a wild time, and after its summary", () => {
  for (const wild of [{ type: "use", at: 8.64e15, names: ["a"] }, { type: "end", at: 8.64e15 }]) {
    const summary = fold([wild, { type: "use", at: 1e12, names: ["b"] }]).summary();
    const usage = fold([...summary, { type: "use", at: 1e12, names: ["c"] }]);
    assert.ok(rankOf(usage, "b") < rankOf(usage, "c"));
  }
});

Deno.test("Usage takes no damaged count, and gives none", () => {
  const most = Number.MAX_SAFE_INTEGER;
  const lines = [-1, 0, 1e308, most, most].map((uses) =>
    JSON.stringify({ type: "total", at: 1, rank: 1, name: "a", uses })
  );
  const records = parseRecords(lines.join("\n"));
  assert.equal(records.filter(({ type }) => type === "total").length, 2);
  assert.equal(fold(records).totals.get("a").uses, most);
});

Deno.test("parseRecords() reads a record however it was saved, skips a torn one, and takes noise for damage", () => {
  const typesOf = (line) => parseRecords(line).map(({ type }) => type);
  for (const line of ['{"type":"end","at":1}\r', '{ "at": 1, "type": "end" } ']) {
    assert.deepEqual(typesOf(line), ["end"]);
  }
  for (const line of ["{", '{"type"', '{"type":"use","at":1,"names":["}']) assert.deepEqual(typesOf(line), []);
  for (const line of ["}", "{}", '{"}', '{"type"}', '{"at":1}']) assert.deepEqual(typesOf(line), ["damage"]);
});
