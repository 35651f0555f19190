import assert from "node:assert/strict";
import { type HistoryRecord, parseRecords } from "../../src/usage/records.ts";
import { Usage } from "../../src/usage/usage.ts";
import type { Target } from "./target.ts";

const INTACT: HistoryRecord = { type: "use", at: 5, names: ["left intact"] };

function textOf(records: HistoryRecord[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

function historiesOf(skill: string): string[] {
  const name = /^name: (.*)/m.exec(skill)?.[1] ?? "tidy";
  const at = 1_700_000_000_000 + skill.length;
  const records: HistoryRecord[] = [
    { type: "seen", at, names: [name] },
    { type: "use", at, names: [name, "b"] },
    { type: "use", at: 8.64e15, names: ["b"], stated: true },
    { type: "arrival", at: at - 9, names: ["c", name] },
    { type: "seen", at, names: ["d"] },
  ];
  return [textOf(records), textOf(Usage.from(records).summary()) + textOf(records.slice(1, 3))];
}

/** As JSON, which is how it is kept, and where -0 is 0. */
function meaningOf({ totals, sightings, recent, wasIndexed }: Usage): string {
  return JSON.stringify([[...totals].sort(), [...sightings].sort(), recent, wasIndexed]);
}

/** The records of use, and their summary. */
export const history: Target = {
  seeds: (skills) => skills.flatMap(historiesOf),
  words: [
    ...'{|}|[|]|null|-|e9|e308|.5|"__proto__",|"uses":-1,|"rank":null,|"stated":1,|"a",|1,'.split("|"),
    ...[8.64e15, -8.64e15].map((at) => `\n${textOf([{ type: "use", at, names: ["b"] }])}`),
    `\n${textOf([{ type: "total", at: 1, rank: 1, name: "b", uses: 1e308 }])}`,
  ],
  longest: 1_000_000,
  check(input, timed) {
    const records = timed("parsing", () => parseRecords(input));
    const between = parseRecords([input, input].join(`\n${textOf([INTACT])}`));
    assert.deepEqual(between[records.length], INTACT, "garbage costs an intact record");
    assert.equal(between.length, 2 * records.length + 1, "a line depends on its neighbours");

    const usage = timed("folding", () => Usage.from(records));
    for (const { uses } of usage.totals.values()) assert(Number.isSafeInteger(uses) && uses > 0, "a count is no count");
    for (const { at } of [...usage.totals.values(), ...usage.sightings.values(), ...usage.recent]) {
      assert(!Number.isNaN(new Date(at).getTime()), "a time is no date");
    }
    const summary = usage.summary();
    const reread = parseRecords(textOf(summary));
    assert.equal(reread.length, summary.length, "a summary cannot be read back");
    const again = Usage.from(reread);
    for (const each of [usage, again]) each.add(INTACT);
    assert.equal(meaningOf(again), meaningOf(usage), "a summary changes the usage");
    const { rank } = usage.totals.get("left intact")!;
    usage.add({ ...INTACT, names: ["used later"] });
    assert(usage.totals.get("used later")!.rank > rank, "a later use does not rank higher");
  },
};
