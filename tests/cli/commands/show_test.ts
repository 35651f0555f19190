import { assert } from "../../support/deps.ts";
import { Project, skill } from "../../support/project.ts";

const FILES = {
  "skills/x/SKILL.md": skill("x"),
  "skills/x/ref/guide.md": "",
  "skills/bad.md": "---\nname: bad\n---\nB\n",
};

Deno.test("skills show prints the body alone, and records a use unless --no-touch", async () => {
  using project = new Project(FILES);
  for (const flags of [[], ["--no-touch"]]) {
    assert.deepEqual(await project.run(["show", "x", ...flags]), { code: 0, stdout: "Steps of x.\n", stderr: "" });
    assert.equal((await (await project.open()).load("x")).skill.uses, 1);
  }
});

Deno.test("skills show --with-resources adds the folder and its files", async () => {
  using project = new Project(FILES);
  const { stdout } = await project.run(["show", "x", "--with-resources"]);
  assert.match(stdout, /^Steps of x\.\n[^]*skills\/x\n[^]*^- ref\/guide\.md\n$/m);
});

Deno.test("skills show --json prints the library's result, with relative paths", async () => {
  using project = new Project(FILES);
  const result = await (await project.open()).load("x");
  assert.deepEqual(await project.json(["show", "x", "--no-touch"]), {
    version: 1,
    ...result,
    skill: { ...result.skill, file: "skills/x/SKILL.md", dir: "skills/x" },
  });
});

Deno.test("skills show exits 1 with nothing on stdout for an unknown or broken skill", async () => {
  using project = new Project(FILES);
  const cases = [
    ["git-workflw", "not_found", /'git-workflow'/],
    ["../x", "not_found", /not a path/],
    ["bad", "missing_description", /^skills\/bad\.md: field 'description'.*expected/],
  ];
  for (const [name, reason, cause] of cases) {
    const json = await project.run(["show", name, "--json"]);
    const { detail, diagnostics, ...rest } = JSON.parse(json.stdout);
    assert.deepEqual([json.code, rest, diagnostics.length], [1, { version: 1, ok: false, reason }, +(name === "bad")]);
    assert.match(detail, cause);
    assert.deepEqual(await project.run(["show", name]), { code: 1, stdout: "", stderr: `skills: ${detail}\n` });
  }
});
