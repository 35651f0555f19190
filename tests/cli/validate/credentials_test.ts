import { assert } from "../../support/deps.ts";
import { Project, skill } from "../../support/project.ts";

// Made up, and joined here so that no scanner takes this file for a leak.
const TOKEN = ["ghp", "Zq8Lm3Vt7Rk1Xw5Bn9Hc2Jd6Fs4Gp0YuTe7K"].join("_");

const PLACES = {
  "an unquoted value": { description: `Use when: ${TOKEN} is set` },
  "cut text": { description: `Sorts the mail #${TOKEN}` },
  "a long line": { description: `Use when: ${"x ".repeat(28)}${TOKEN}` },
  "broken YAML": { more: `x: [${TOKEN}` },
  "an alias": { more: `x:\n  y: *${TOKEN}` },
  "a key": { more: `${TOKEN}: x` },
  "a repeated key": { more: `${TOKEN}: x\n${TOKEN}: y` },
  "a wrong value": { more: `metadata: ${TOKEN}` },
  "a link": { body: `[a](gone/${TOKEN}.md) [b](Ref.md?t=${TOKEN})\n` },
  "a comment": { body: `<!-- skills-disable ${TOKEN} -->\n` },
  "a home path": { body: `/home/kim/${TOKEN}\n` },
};

Deno.test("validate prints no credential, wherever it stands and whatever the format", async () => {
  using project = new Project({ "skills/named/SKILL.md": skill(TOKEN, { description: "Sorts.", body: "Go.\n" }) });
  for (const [place, parts] of Object.entries(PLACES)) {
    const name = place.toLowerCase().replaceAll(" ", "-");
    project.write({ [`skills/${name}/SKILL.md`]: skill(name, parts), [`skills/${name}/ref.md`]: "Notes.\n" });
  }
  const leaks = [];
  const secret = new RegExp(`.{0,60}${TOKEN.slice(4, 12)}`, "gi");
  const calls = ["--format text", "--json", "--format github", "--format sarif", "--write-baseline base.json"];
  for (const args of [...calls, "--diff --unsafe-fixes"]) {
    const { code, stdout, stderr } = await project.run(["validate", "--preset", "strict", ...args.split(" ")]);
    assert.notEqual(code, 2, stderr);
    leaks.push(...(stdout + stderr).match(secret)?.map((leak) => `${args}: ${leak}`) ?? []);
    if (args.includes("--diff")) assert.match(stderr, /a credential is masked in the diff/);
  }
  assert.deepEqual([...leaks, ...project.read("base.json").match(secret) ?? []], []);
});
