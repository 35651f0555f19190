import { validate } from "../../mod.ts";
import { generatedPages } from "../../scripts/docs.ts";
import { exampleLines } from "../../src/lint/example.ts";
import { RULE_IDS } from "../../src/lint/ids.ts";
import { MANUAL } from "../../src/lint/manual.ts";
import { type Example, SAMPLE_FILE } from "../../src/lint/rule.ts";
import { findCredentials } from "../../src/skill/credentials.ts";
import { assert } from "../support/deps.ts";
import { Project } from "../support/project.ts";

async function findingsOf(example: Example | string, { id, preset }) {
  using project = new Project();
  for (const [path, content] of Object.entries(typeof example === "string" ? { [SAMPLE_FILE]: example } : example)) {
    if (typeof content === "string") project.write({ [path]: content });
    else if ("link" in content) project.link(path, content.link);
    else project.write({ [path]: content.content() });
  }
  // `validate` checks a hidden skill instead of passing it over.
  if (id === "hidden-skill") return (await (await project.open({ all: true })).discover()).diagnostics;
  return (await validate({ cwd: project.dir, preset })).diagnostics;
}

for (const rule of MANUAL) {
  Deno.test(`${rule.id} reports its bad example as the manual says, and its good one is clean`, async () => {
    const found = (await findingsOf(rule.bad, rule)).find((finding) => finding.rule === rule.id);
    assert.equal(found?.severity, rule.severity);
    if (found.fix) assert.ok(rule.fix === "safe" || (rule.fix === "unsafe" && !found.fix.safe));
    assert.deepEqual(await findingsOf(rule.good, rule), []);
  });
}

Deno.test("MANUAL has each id once", () => {
  assert.deepEqual(MANUAL.map(({ id }) => id), [...new Set(RULE_IDS)].sort());
});

Deno.test("exampleLines keeps every example short, visible and free of secrets", () => {
  for (const { id, bad, good } of MANUAL) {
    const texts = [bad, good].map((example) => exampleLines(example).join("\n"));
    assert.notEqual(texts[0], texts[1], id);
    for (const text of texts) {
      assert.ok(text.length < 1000, id);
      assert.doesNotMatch(text, /[\u202a-\u202e\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/u, id);
      assert.deepEqual(findCredentials(text), [], id);
    }
  }
});

Deno.test("the generated pages are current", () => {
  for (const { file, text } of generatedPages()) {
    assert.ok(Deno.readTextFileSync(file) === text, `${file} is stale. Run: deno task generate`);
  }
});
