import { validate } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

/** The findings of two skills, each with a broken link and a key of its own, under a config. */
async function findings(config, options = {}) {
  const faulty = (name) => skill(name, { more: "squad: ops", body: "See [it](gone.md).\n" });
  using project = new Project({
    "skills/a/SKILL.md": faulty("a"),
    "vendor/skills/b/SKILL.md": faulty("b"),
    "skills.config.yaml": config,
  });
  const { diagnostics } = await validate({ cwd: project.dir, ...options });
  return diagnostics.map(({ file, rule, severity }) => `${file.at(-"x/SKILL.md".length)} ${rule} ${severity}`);
}

Deno.test("validate passes over ignored paths, even when they are named", async () => {
  for (const patterns of ["vendor", "./vendor/", "'**/b/SKILL.md'", "vendor\\skills", "SKILL.md, '!skills/a/*'"]) {
    assert.deepEqual(await findings(`ignore: [${patterns}]`), ["a broken-link warning"], patterns);
  }
  assert.deepEqual(await findings("ignore: [vendor]", { paths: ["vendor"] }), []);
});

Deno.test("validate adds the strict rules, and spares the config's known keys", async () => {
  const config = "preset: strict\nignore: [vendor]\nrules: { broken-link: off }\n";
  assert.deepEqual(await findings(config), ["a unknown-key warning"]);
  assert.deepEqual(await findings(`${config}knownKeys: [squad]`), []);
  assert.deepEqual(await findings(config, { preset: "recommended" }), []);
});

Deno.test("validate obeys the caller, then the last override that matches, then the config", async () => {
  const config = `rules: { broken-link: error }
overrides:
  - { paths: [vendor], preset: strict, rules: { broken-link: off } }
  - { paths: [b], rules: { broken-link: warn } }`;
  assert.deepEqual(await findings(config), ["a broken-link error", "b unknown-key warning", "b broken-link warning"]);
  assert.deepEqual(await findings(config, { rules: { "broken-link": "off" } }), ["b unknown-key warning"]);
});
