import { assert } from "../../support/deps.ts";
import { findingsOf, testRule, withKeys } from "./findings.ts";

testRule("key-typo", {
  "finds slips, separators and case": [
    withKeys("disable-model-invokation: true\nallowed_tools: Read\nmodle: a\nLicense: MIT"),
    4,
    5,
    6,
    7,
  ],
  "leaves other words alone": [withKeys("mode: a\ncontent: b\ntag: c\nversion: 1\ntools: d\nauthor: e\npath: f")],
  "leaves a near miss beside the real key alone": [withKeys("license: MIT\nlicenses: [MIT]")],
  "leaves nested keys alone": [withKeys("metadata:\n  licence: MIT")],
});

Deno.test("key-typo leaves the config's known keys alone", async () => {
  assert.deepEqual(await findingsOf("key-typo", withKeys("licence: MIT"), "knownKeys: [licence]"), []);
});

Deno.test("key-typo fixes only a change of case safely, and never makes a key repeat", async () => {
  const found = await findingsOf("key-typo", withKeys("Model: a\nlicence: b\nEffort: low\nEFFORT: max"));
  assert.deepEqual(found.map(({ fix }) => fix?.safe), [true, false, undefined, undefined]);
});
