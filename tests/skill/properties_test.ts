import { dump } from "npm:js-yaml@5.6.1";
import { parseDocument, stringify } from "npm:yaml@2.9.1";
import { assert, fc } from "../support/deps.ts";
import { applyFix, described, file, KEYS, parse, rules } from "./samples.ts";

const RUNS = { seed: 2, numRuns: 1500 };

const PUNCTUATION = [..." \t:#&*!|>'\"[]{},-?@`%\\\u00a0", ": ", " #", "a", "word", "1", "🧵", "：", "\n  ", "\n\n  "];
const STRUCTURE = ["\n", "\r\n", "\r", "---\n", "...\n", "name: ", "description: ", "Name: ", "x: ", "- ", "&a ", "*a"];
const ODDITIES = ["<!--", "-->", "\ufeff", "\0", "\ud800", "\u2028", "\x85", "!!int ", "<<<<<<< ", "```"];
const textOf = (pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 20, size: "max" }).map((parts) => parts.join(""));
const noise = fc.oneof(
  textOf([...PUNCTUATION, ...STRUCTURE, ...STRUCTURE, ...ODDITIES]),
  fc.string({ unit: "binary" }),
);

Deno.test("parseSkill gives any text a result, a reason if it is not listed, and positions inside it", async () => {
  const texts = fc.oneof(noise, noise.map(file), noise.map(described), noise.map((more) => file(`${KEYS}${more}\n`)));
  await fc.assert(
    fc.property(texts, (text) => {
      const { skill, diagnostics } = parse(text);
      assert.equal(skill === null, diagnostics.some(({ stage }) => stage === "discover"));
      const lines = text.split(/\r\n?|\n/);
      for (const { line, column, endLine, endColumn } of diagnostics.flatMap((d) => [d, ...d.fix?.edits ?? []])) {
        assert.ok(column >= 1 && column <= lines[line - 1]!.length + 1);
        assert.ok(endColumn >= 1 && endColumn <= lines[endLine - 1]!.length + 1);
        assert.ok(line < endLine || (line === endLine && column <= endColumn));
      }
    }),
    { ...RUNS, numRuns: RUNS.numRuns * 2 },
  );
});

Deno.test("parseSkill offers fixes that remove their finding, and safe ones keep the meaning", async () => {
  await fc.assert(
    fc.property(textOf(PUNCTUATION).map(described), (text) => {
      const before = parse(text);
      for (const diagnostic of before.diagnostics.filter(({ fix }) => fix)) {
        const after = parse(applyFix(text, diagnostic));
        assert.ok(!rules(after).includes(diagnostic.rule));
        if (diagnostic.fix!.safe) assert.deepEqual(after.skill, before.skill);
      }
    }),
    RUNS,
  );
});

const WRITERS: Record<string, (data: unknown) => string> = {
  "yaml": (data) => stringify(data),
  "yaml in narrow lines": (data) => stringify(data, { lineWidth: 20, minContentWidth: 5 }),
  "yaml in double quotes": (data) => stringify(data, { defaultStringType: "QUOTE_DOUBLE" }),
  "yaml in single quotes": (data) => stringify(data, { defaultStringType: "QUOTE_SINGLE" }),
  "yaml in literal blocks": (data) => stringify(data, { defaultStringType: "BLOCK_LITERAL", defaultKeyType: "PLAIN" }),
  "yaml in braces": (data) => stringify(data, { collectionStyle: "flow" }),
  "js-yaml": (data) => dump(data),
  "js-yaml in narrow lines": (data) => dump(data, { lineWidth: 20, indent: 4 }),
  "js-yaml in braces": (data) => dump(data, { flowLevel: 0 }),
};

for (const [writer, write] of Object.entries(WRITERS)) {
  Deno.test(`parseSkill reads back a skill written by ${writer}`, async () => {
    const prose = fc.oneof(textOf([...PUNCTUATION, "\n", "---", "name: ", "true"]), fc.string({ unit: "grapheme" }))
      .filter((text) => text.trim() !== "");
    const skills = fc.record({ description: prose, tags: fc.array(prose, { maxLength: 2 }), size: fc.integer() });
    await fc.assert(
      fc.property(skills, (fields) => {
        const data = { name: "tidy", ...fields };
        const yaml = write(data);
        // A writer sometimes puts out what is not YAML, or is another text, and no reader can undo that.
        const written = parseDocument(yaml);
        fc.pre(written.errors.length === 0 && JSON.stringify(written.toJS()) === JSON.stringify(data));
        const { skill, diagnostics } = parse(file(yaml));
        assert.deepEqual(diagnostics, []);
        assert.deepEqual([skill?.description, skill?.frontmatter], [fields.description.trim(), data]);
      }),
      { ...RUNS, numRuns: RUNS.numRuns / 10 },
    );
  });
}
