import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";
import { listed, names } from "./views.ts";

Deno.test("discover() lists folder, flat, category and root-level skills, each with its own folder", async () => {
  using project = new Project({
    "skills/SKILL.md": skill("top"),
    "skills/flat.md": skill("flat"),
    "skills/own/SKILL.md": skill("own"),
    "skills/ops/cloud/deep/SKILL.md": skill("deep"),
  });
  const { skills, diagnostics } = await (await project.open()).discover();
  assert.deepEqual(skills.map(({ name, dir }) => [name, dir]), [
    ["deep", project.path("skills/ops/cloud/deep")],
    ["flat", null],
    ["own", project.path("skills/own")],
    ["top", project.path("skills")],
  ]);
  assert.deepEqual(diagnostics, []);
});

Deno.test("discover() searches no skill's folder, hidden folder or node_modules, nor categories for flat files", async () => {
  using project = new Project({
    "skills/own/SKILL.md": skill("own"),
    "skills/own/inner/SKILL.md": skill("inner"),
    "skills/.old/hidden/SKILL.md": skill("hidden"),
    "skills/node_modules/kit/SKILL.md": skill("kit"),
    "skills/ops/flat.md": skill("flat"),
  });
  assert.deepEqual(await names(project), ["own"]);
});

Deno.test("discover() lists a skill in a root whatever .gitignore says", async () => {
  using project = new Project({
    ".gitignore": ".claude/\n",
    ".claude/skills/.gitignore": "*\n",
    ".claude/skills/private/SKILL.md": skill("private"),
  });
  assert.deepEqual(await names(project), ["private"]);
  assert.deepEqual(await names(project, { all: true }), ["private"]);
});

Deno.test("discover() warns of a flat file without frontmatter, unless it is a note in capitals", async () => {
  using project = new Project({ "skills/notes.md": "# N\n", "skills/README.md": "# R\n", "skills/logo.png": "" });
  assert.deepEqual(await listed(project), { files: {}, faults: ["skills/notes.md warning stray-markdown"] });
});

Deno.test("discover() follows links to roots, folders and files, and counts a real file once", async () => {
  using project = new Project({ "store/a/SKILL.md": skill("a"), "store/b.md": skill("b"), "store/c.txt": skill("c") });
  project.link(".agents/skills/a", "../../store/a");
  project.link(".agents/skills/b.md", "../../store/b.md");
  project.link(".agents/skills/c/SKILL.md", "../../../store/c.txt");
  project.link(".claude/skills", "../.agents/skills");
  assert.deepEqual(await listed(project), {
    files: { a: ".agents/skills/a/SKILL.md", b: ".agents/skills/b.md", c: ".agents/skills/c/SKILL.md" },
    faults: [],
  });
});

Deno.test("discover() knows a skill by its own place, not by an alias in the same root", async () => {
  using project = new Project({ "skills/real/SKILL.md": skill("real") });
  project.link("skills/a-folder", "real");
  project.link("skills/a-flat.md", "real/SKILL.md");
  project.link("skills/a-file/SKILL.md", "../real/SKILL.md");
  assert.deepEqual(await listed(project), { files: { real: "skills/real/SKILL.md" }, faults: [] });
});

Deno.test("discover() ends loops of links, and warns of each dead link", async () => {
  using project = new Project({ "skills/ops/a/SKILL.md": skill("a"), "elsewhere/b/SKILL.md": skill("b") });
  project.link("skills/ops/back", "..");
  project.link("skills/up", "..");
  project.link("skills/self", "self");
  project.link("skills/gone", "../nowhere");
  project.link("skills/half/SKILL.md", "nowhere.md");
  assert.deepEqual(await listed(project), {
    files: { a: "skills/ops/a/SKILL.md" },
    faults: ["gone", "half/SKILL.md", "self"].map((path) => `skills/${path} warning dead-symlink`),
  });
});

Deno.test("discover() searches folders 32 deep, and states that limit beyond", async () => {
  using project = new Project({
    [`skills/${"a/".repeat(31)}near/SKILL.md`]: skill("near"),
    [`skills/${"b/".repeat(32)}far/SKILL.md`]: skill("far"),
  });
  const { skills, diagnostics } = await (await project.open()).discover();
  assert.deepEqual(skills.map(({ name }) => name), ["near"]);
  assert.deepEqual(diagnostics.map(({ rule }) => rule), ["folder-too-deep"]);
  assert.match(diagnostics[0].message, /32/);
});

Deno.test("discover() lists skills with tolerated faults quietly, and names each broken one", async () => {
  using project = new Project({
    "skills/colon/SKILL.md": skill("colon", { description: "Use when: it rains" }),
    "skills/lower/skill.md": skill("lower"),
    "skills/folder/SKILL.md": skill("Other Name"),
    "skills/bare/SKILL.md": "# No frontmatter\n",
    "skills/open/SKILL.md": "---\nname: open\n",
  });
  assert.deepEqual(await names(project), ["Other Name", "colon", "lower"]);
  assert.deepEqual((await listed(project)).faults, [
    "skills/bare/SKILL.md error frontmatter-missing",
    "skills/open/SKILL.md error frontmatter-unclosed",
  ]);
});

Deno.test("discover with all warns of a skill in a hidden folder, which masks nothing", async () => {
  using project = new Project({ "p/skills/.off/a/SKILL.md": skill("a"), "shipped/a.md": skill("a") });
  const { skills, diagnostics } = await (await project.open({ all: true, builtin: true, builtinDir: "shipped" }))
    .discover();
  assert.deepEqual(skills.map(({ layer }) => layer), ["builtin"]);
  assert.deepEqual(diagnostics.map(({ rule, file }) => [rule, file]), [[
    "hidden-skill",
    project.path("p/skills/.off/a/SKILL.md"),
  ]]);
});
