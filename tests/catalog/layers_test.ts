import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";
import { listed, names } from "./views.ts";

const BASE = { builtin: true, builtinDir: "base" };

Deno.test("discover() lists neither of two skills of one name in a root, and names both files", async () => {
  using project = new Project({ "skills/x.md": skill("x"), "skills/ops/x/SKILL.md": skill("x") });
  const { skills, diagnostics } = await (await project.open()).discover();
  assert.deepEqual(skills, []);
  assert.deepEqual(diagnostics.map(({ rule, line }) => [rule, line]), [["duplicate-name", 2], ["duplicate-name", 2]]);
  for (const { message } of diagnostics) {
    assert.ok(message.includes("skills/x.md") && message.includes("skills/ops/x/SKILL.md"), message);
  }
});

Deno.test("discover() lets the first root win, with a warning only if the files differ", async () => {
  using project = new Project({ ".claude/skills/x/SKILL.md": skill("x"), "skills/x/SKILL.md": skill("x") });
  const files = { x: ".claude/skills/x/SKILL.md" };
  assert.deepEqual(await listed(project), { files, faults: [] });
  project.write({ "skills/x/SKILL.md": skill("x", { body: "Steps of y.\n" }) });
  assert.deepEqual(await listed(project), { files, faults: ["skills/x/SKILL.md warning name-shadowed"] });
});

Deno.test("discover() lets the workspace override a builtin skill, and says which file", async () => {
  using project = new Project({
    "base/x.md": skill("x"),
    "base/y.md": skill("y"),
    "skills/x.md": skill("x", { body: "Mine.\n" }),
  });
  const catalog = await project.open(BASE);
  const { skills, diagnostics } = await catalog.discover();
  assert.deepEqual(skills.map(({ name, layer, overrides }) => [name, layer, overrides]), [
    ["x", "workspace", project.path("base/x.md")],
    ["y", "builtin", undefined],
  ]);
  assert.deepEqual(diagnostics, []);
  assert.equal((await catalog.load("x")).skill.content, "Mine.\n");
});

Deno.test("load() fails for a builtin name that a broken workspace skill masks", async (t) => {
  const cases = [
    ["by its name", { "skills/other/SKILL.md": "---\nname: x\n---\nBody\n" }, "missing_description"],
    ["by its folder", { "skills/x/SKILL.md": "Body\n" }, "frontmatter_invalid"],
    ["by its stem", { "skills/x.md": "---\ndescription: Mine.\n---\nBody\n" }, "frontmatter_invalid"],
    ["as a duplicate", { "skills/x.md": skill("x"), "skills/x/SKILL.md": skill("x") }, "duplicate_name"],
  ];
  for (const [how, files, reason] of cases) {
    await t.step(how, async () => {
      using project = new Project({ "base/x.md": skill("x"), "base/y.md": skill("y"), ...files });
      assert.deepEqual(await names(project, BASE), ["y"]);
      const result = await (await project.open(BASE)).load("x");
      assert.equal(result.reason, reason);
      assert.ok(result.diagnostics[0].file.startsWith(project.path("skills")));
    });
  }
});

Deno.test("load() gives a healthy skill beside a broken one of its layer, with that one's fault", async () => {
  using project = new Project({ ".claude/skills/x/SKILL.md": "Body\n", "skills/x/SKILL.md": skill("x") });
  const { ok, diagnostics } = await (await project.open()).load("x");
  assert.deepEqual([ok, diagnostics.map(({ rule }) => rule)], [true, ["frontmatter-missing"]]);
});
