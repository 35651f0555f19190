import { assert } from "../support/deps.ts";
import { described, DESCRIPTION, file, KEYS, NAME, parse } from "./samples.ts";

const CONFLICT = `<<<<<<< HEAD\n${DESCRIPTION}=======\ndescription: Other.\n>>>>>>> topic\n`;

/** By rule: a broken file, the field and place to blame, and words that name the cause. */
const BROKEN: Record<string, [text: string, place: string, cause: string][]> = {
  "frontmatter-syntax": [
    [file(`${KEYS}metadata:\n\ta: b\n`), "metadata 5:1", "with a tab"],
    [file(`${NAME}\t${DESCRIPTION}`), "description 3:1", "with a tab"],
    [described("Use when: a\n\tb"), "description 4:1", "with a tab"],
    [file(`${NAME}description:Tidies\n`), "description 3:1", "no space after its colon"],
    [file(`name:tidy\n${DESCRIPTION}`), "name 2:1", "no space after its colon"],
    [file("name:tidy\ndescription:Tidies\n"), "name 2:1", "no space after its colon"],
    [file(`${KEYS}allowed-tools:\n\n- Read\nlicense:MIT\n`), "license 7:1", "no space after its colon"],
    [file(`${NAME}description：整理\n`), "description 3:1", "full-width colon"],
    [file(`${NAME}description:\u00a0Tidies\n`), "description 3:1", "no-break"],
    [file(`${NAME}description:\u00a0Tidies\n  logs.\nlicense: MIT\n`), "description 3:1", "no-break"],
    [file(`${NAME}description Tidies\n`), "description 3:1", "no colon"],
    [file('name = "tidy"\n'), "name 2:1", "uses '='"],
    [file(`${KEYS}<!-- a -->\n`), "description 4:1", "Start a comment with '#'"],
    [described("Tidies\nlogs."), "description 4:1", "Indent a line that continues"],
    [described("Use when: a\ndisk fills"), "description 4:1", "Indent a line that continues"],
    [described(">\nTidies"), "description 4:1", "Indent a line that continues"],
    [described("Tidies.\n\nAnd more.\nlicense: MIT"), "description 5:1", "Indent a line that continues"],
    [file(`${NAME}  ${DESCRIPTION}`), "description 3:1", "wrongly indented"],
    [file(` ${KEYS}`), "name 2:1", "wrongly indented"],
    [described("Use when: a\n  license: MIT"), "license 4:1", "wrongly indented"],
    [file(NAME + CONFLICT), "frontmatter 3:1", "merge conflict"],
    [file(`${NAME}\n${CONFLICT}`), "frontmatter 4:1", "merge conflict"],
    [described('"Tidies\nlicense: "MIT"'), "description 3:14", 'opens with " and never closes'],
    [described("'It's tidy"), "description 3:14", "opens with ' and never closes"],
    [described("[WIP tidy"), "description 3:14", "opens with [ and never closes"],
    [described("a\x1bb"), "description 3:15", "U+001B"],
    [file(`${KEYS}metadata:\n  a: b: c\n`), "metadata 5:6", "needs quotes"],
    [file(`${KEYS}paths:\n  - *.ts\n`), "paths 5:5", "needs quotes"],
    [file(`${KEYS}metadata:\n    a: 1\n  b: 2\n`), "metadata 6:3", "indentation"],
    [file("- a\n- b\n"), "frontmatter 2:1", "no map"],
  ],
  "frontmatter-unclosed": [
    [`---\n${KEYS}\nBody.\n`, "frontmatter 1:1", "Add it"],
    [file(`${KEYS}\n# Title\n\nProse.\n\n`), "frontmatter 1:1", "Add it"],
    [file(`${KEYS}# Title\nProse.\n`), "frontmatter 1:1", "Add it"],
    [file(`${KEYS}\n## Steps\n- One\n`), "frontmatter 1:1", "Add it"],
    [file(`${KEYS}\nNote: a: b\nProse.\n`), "frontmatter 1:1", "Add it"],
    [file(`${KEYS}\nLike so:\n\n\`\`\`yaml\nname: other\n\`\`\`\n`), "frontmatter 1:1", "Add it"],
    [file(`${KEYS}--\nProse.\n`), "frontmatter 1:1", "Line 4 is '--'"],
    [`---\n${KEYS} ---\nBody.\n`, "frontmatter 1:1", "Line 4 is ' ---'"],
    [`---\n${KEYS}---\u00a0\nBody.\n`, "frontmatter 1:1", "Line 4 is '---\\u00a0'"],
    [`---\n${NAME}description: a---\nBody.\n`, "frontmatter 1:1", "Line 3 is"],
    [`\n\n---\n${KEYS}`, "frontmatter 3:1", "Add it"],
  ],
  "frontmatter-missing": [
    ["", "frontmatter 1:1", "the file is empty"],
    ["# Title\n\nProse.\n\n---\n\nMore.\n", "frontmatter 1:1", "Start the file with"],
    [`${KEYS}---\nBody.\n`, "frontmatter 1:1", "above the keys"],
    ['+++\nname = "tidy"\n+++\nBody.\n', "frontmatter 1:1", "TOML"],
    [`—\n${KEYS}—\nBody.\n`, "frontmatter 1:1", "exactly three hyphens"],
    [`\u200b${file(KEYS)}`, "frontmatter 1:1", "'\\u200b---'"],
    [`<<<<<<< HEAD\n${file(KEYS)}`, "frontmatter 1:1", "merge conflict"],
    [`# Title\n\n${file(KEYS)}`, "frontmatter 1:1", "above the '---' on line 3"],
    [`\`\`\`markdown\n${file(KEYS)}\`\`\`\n`, "frontmatter 1:1", "code block"],
    [`<!-- a\n${file(KEYS)}`, "frontmatter 1:1", "'-->'"],
  ],
  "duplicate-key": [
    [file(KEYS + DESCRIPTION), "description 4:1", "appears twice"],
    [file(`${KEYS}metadata:\n  a: 1\n  a: 2\n`), "metadata 6:3", "the key 'a' twice"],
  ],
  "description-missing": [
    [file(`${NAME}description:Use when: full\n`), "description 3:1", "no space after its colon"],
    [file(`${NAME}description：Use when: full\n`), "description 3:1", "full-width colon"],
    [file(`${NAME}\u200b${DESCRIPTION}`), "description 3:1", "invisible character"],
    [file(`${NAME}descripton: Tidies\n`), "description 3:1", "'descripton'"],
    [file(`${NAME}metadata:\n  ${DESCRIPTION}`), "description 4:1", "is indented"],
  ],
  "name-missing": [
    [file(`nmae: tidy\n${DESCRIPTION}`), "name 2:1", "'nmae'"],
    [file(`date: today\n${DESCRIPTION}`), "name 1:1", "Add 'name: tidy'"],
  ],
};

for (const [rule, samples] of Object.entries(BROKEN)) {
  for (const [text, place, cause] of samples) {
    Deno.test(`parseSkill names the cause of ${rule} in ${JSON.stringify(text)}`, () => {
      for (const lineBreak of ["\n", "\r\n"]) {
        const { skill, diagnostics } = parse(text.replaceAll("\n", lineBreak));
        assert.equal(skill, null);
        assert.deepEqual(
          diagnostics.map((d) => `${d.stage} ${d.severity} ${d.rule} ${d.field} ${d.line}:${d.column}`),
          [`discover error ${rule} ${place}`],
        );
        assert.ok(diagnostics[0]!.message.includes(cause), diagnostics[0]!.message);
      }
    });
  }
}

Deno.test("parseSkill blames a doubled opening fence for the missing keys", () => {
  const { diagnostics } = parse(`---\n${file(KEYS)}`);
  assert.deepEqual(diagnostics.map((d) => [d.line, d.message.includes("above its keys")]), [[2, true], [2, true]]);
});

Deno.test("parseSkill reports a value that lacks quotes beside the fault that keeps the skill out", () => {
  const { diagnostics } = parse(described("a: b\nname: again"));
  assert.deepEqual(diagnostics.map((d) => [d.rule, d.line]), [["unquoted-value", 3], ["duplicate-key", 4]]);
});
