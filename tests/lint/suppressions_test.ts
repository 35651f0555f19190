import { validate } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

const LINK = "[it](gone.md)\n";
const NEXT = "skills-disable-next-line";

/** The findings of a skill, which must be the same with either line ending. */
async function findings(parts, resources = {}) {
  const results = [];
  for (const ending of ["\n", "\r\n"]) {
    using project = new Project({ "skills/a/SKILL.md": skill("a", parts).replaceAll("\n", ending), ...resources });
    results.push((await validate({ cwd: project.dir })).diagnostics.map(({ rule, line }) => `${rule}:${line}`));
  }
  assert.deepEqual(results[1], results[0]);
  return results[0];
}

Deno.test("skills-disable silences a rule in the whole skill, from the frontmatter or the body", async () => {
  const resources = { "skills/a/more.md": LINK };
  const body = `${LINK}[more](more.md)\n\n`;
  assert.deepEqual(await findings({ more: "# skills-disable broken-link -- built later", body }, resources), []);
  for (const comment of [" skills-disable broken-link ", "skills-disable", "\n  skills-disable broken-link\n"]) {
    assert.deepEqual(await findings({ body: `${body}<!--${comment}-->\n` }, resources), []);
  }
});

Deno.test("skills-disable in a resource reaches that file only", async () => {
  const resources = { "skills/a/more.md": `<!-- skills-disable broken-link -->\n\n${LINK}` };
  assert.deepEqual(await findings({ body: `${LINK}[more](more.md)\n` }, resources), ["broken-link:6"]);
});

Deno.test("skills-disable-next-line reaches one line, past blank lines and other such comments", async () => {
  assert.deepEqual(await findings({ body: `<!-- ${NEXT} broken-link -->\n\n${LINK}${LINK}` }), ["broken-link:9"]);
  assert.deepEqual(await findings({ body: `<!--\n${NEXT} broken-link\n-->\n${LINK}` }), []);
  assert.deepEqual(await findings({ more: `# ${NEXT} key-typo\ndisable-model-invokation: true` }), []);
  const body = `<!-- ${NEXT} broken-link -->\n<!-- ${NEXT} link-case -->\n[b](B.md) ${LINK}`;
  assert.deepEqual(await findings({ body }, { "skills/a/b.md": "B\n" }), []);
});

Deno.test("skills-disable is only text in code or in a value", async () => {
  const body = `\`<!-- skills-disable -->\`\n\n~~~\n<!-- skills-disable -->\n~~~\n\n# skills-disable\n\n${LINK}`;
  assert.deepEqual(await findings({ description: '"Explains # skills-disable"', body }), ["broken-link:14"]);
});

Deno.test("skills-disable is reported when it silences nothing, unless its rule is off", async () => {
  const more = "# skills-disable broken-link, key-typo, unknown-key";
  assert.deepEqual(await findings({ more, body: LINK }), ["unused-suppression:4"]);
  using project = new Project({ "skills/a/SKILL.md": skill("a", { more: "# skills-disable brokn-link" }) });
  assert.match((await validate({ cwd: project.dir })).diagnostics[0].message, /Did you mean 'broken-link'\?/);
});
