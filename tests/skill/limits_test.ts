import { parseSkill } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { described, DESCRIPTION, file, KEYS, parse, rules } from "./samples.ts";

function assertRefused(text: string, rule: string, limit: string) {
  const result = parse(text);
  assert.deepEqual([result.skill, rules(result)], [null, [rule]]);
  assert.ok(result.diagnostics[0]!.message.includes(limit), result.diagnostics[0]!.message);
}

/** Text of exactly this many bytes, in far fewer characters. */
const filler = (bytes: number) => "扣".repeat(Math.floor(bytes / 3)) + "a".repeat(bytes % 3);

Deno.test("parseSkill offers no fix that would take a file past a limit", () => {
  const hasFix = (text: string) => Boolean(parse(text).diagnostics.find(({ rule }) => rule === "unquoted-value").fix);
  const quotes = (count: number) => described(`Say: ${'"'.repeat(count)}.`);
  assert.deepEqual([hasFix(quotes(30_000)), hasFix(quotes(40_000))], [true, false]);
  const padded = (room: number) => described("Use: now").padEnd(2 * 1024 * 1024 - room, "a");
  assert.deepEqual([hasFix(padded(2)), hasFix(padded(1))], [true, false]);
});

Deno.test("parseSkill allows a name of 64 characters", () => {
  const named = (name: string) => rules(parseSkill(file(`name: ${name}\n${DESCRIPTION}`)));
  assert.deepEqual([named("a".repeat(64)), named("a".repeat(65))], [[], ["name-format"]]);
});

Deno.test("parseSkill allows a description of 1,024 code points, and still lists a longer one", () => {
  for (const char of ["a", "扣", "🧵"]) {
    assert.deepEqual(rules(parse(described(char.repeat(1024)))), []);
    const result = parse(described(char.repeat(1025)));
    assert.deepEqual([rules(result), result.skill?.description], [["description-too-long"], char.repeat(1025)]);
  }
});

Deno.test("parseSkill allows a file of 2 MiB", () => {
  const text = file(KEYS) + filler(2 ** 21 - file(KEYS).length);
  assert.deepEqual(rules(parse(text)), []);
  assertRefused(`${text}a`, "file-too-large", "2 MiB");
});

Deno.test("parseSkill allows frontmatter of 64 KiB", () => {
  const sized = (bytes: number) => file(`${KEYS}x: ${filler(bytes - KEYS.length - 4)}\n`);
  assert.deepEqual(rules(parse(sized(2 ** 16))), []);
  assertRefused(sized(2 ** 16 + 1), "frontmatter-too-large", "64 KiB");
});

Deno.test("parseSkill allows YAML 32 levels deep, in brackets, by indentation or through an alias", () => {
  const brackets = (count: number, core = "") => "[".repeat(count) + core + "]".repeat(count);
  const shapes = [
    (depth: number) => `x: ${brackets(depth - 1)}\n`,
    (depth: number) => Array.from({ length: depth }, (_, level) => `${" ".repeat(level)}x:\n`).join(""),
    (depth: number) => `x: &x ${brackets(16)}\ny: ${brackets(depth - 17, "*x")}\n`,
  ];
  for (const shape of shapes) {
    assert.deepEqual(rules(parse(file(KEYS + shape(32)))), []);
    for (const depth of [33, 300]) assertRefused(file(KEYS + shape(depth)), "frontmatter-too-large", "32 levels");
  }
});

Deno.test("parseSkill allows aliases that expand to 64 KiB", () => {
  const copies = (count: number) => file(`${KEYS}x: &x ${"a".repeat(1023)}\ny: [${Array(count).fill("*x")}]\n`);
  assert.deepEqual(rules(parse(copies(64))), []);
  assertRefused(copies(65), "frontmatter-too-large", "64 KiB");
});

Deno.test("parseSkill refuses an alias bomb, and an alias inside its own anchor", () => {
  const levels = Array.from({ length: 20 }, (_, n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]\n`);
  assertRefused(file(`${KEYS}a0: &a0 []\n${levels.join("")}`), "frontmatter-too-large", "64 KiB");
  assertRefused(file(`${KEYS}x: &x [*x]\n`), "frontmatter-too-large", "64 KiB");
});
