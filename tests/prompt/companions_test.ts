import { companionsOf } from "../../src/prompt/companions.ts";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

/** Each text is one day's uses, a letter a skill and a minute apart. */
const days = (...texts: string[]) =>
  texts.flatMap((text, day) => [...text].map((name, minute) => ({ name, at: (day * 24 * 60 + minute) * 60_000 })));

Deno.test("companionsOf() finds the skills often used just before or after one, surest first", () => {
  assert.deepEqual(companionsOf("a", days("bac", "ca", "abc", "a")), ["c", "b"]);
});

Deno.test("companionsOf() ignores one pairing however busy, rare pairings, and uses that are far apart", () => {
  assert.deepEqual(companionsOf("a", days("ababab", "a")), []);
  assert.deepEqual(companionsOf("a", days("ab", "ab", "a", "a", "a", "a")), []);
  assert.deepEqual(companionsOf("a", days("a", "b", "a", "b", "a", "b", "a")), []);
});

Deno.test("index raises a companion with the skill just used, and nothing for one chance pairing", async () => {
  for (const [history, order] of [[["ab", "ab", "c", "d", "a"], "abdc"], [["ab", "c", "d", "a"], "adcb"]] as const) {
    using project = new Project(Object.fromEntries([..."abcd"].map((name) => [`skills/${name}.md`, skill(name)])));
    const catalog = await project.open();
    for (const { name, at } of days(...history)) await catalog.touch(name, { at });
    assert.equal((await catalog.index()).included.join(""), order);
  }
});
