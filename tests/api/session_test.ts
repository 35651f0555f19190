import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

const FILES = { "skills/x/SKILL.md": skill("x"), "skills/x/ref/guide.md": "", "skills/flat.md": skill("flat") };
const uses = async (catalog, name = "x") => (await catalog.load(name)).skill.uses;

Deno.test("touch() records names and paths once each, and sets the unknown apart", async () => {
  using project = new Project(FILES);
  const catalog = await project.open();
  assert.deepEqual(await catalog.touch(["x", "skills/x/ref/guide.md", "skills/flat.md", "nope", "../x"]), {
    touched: ["x", "flat"],
    unknown: ["nope", "../x"],
    diagnostics: [],
  });
  assert.equal(await uses(await project.open()), 1);
});

Deno.test("touch() takes another moment, and lastUsed is the latest real use", async () => {
  using project = new Project(FILES);
  const catalog = await project.open();
  await catalog.touch("x", { at: "2020-03-01T10:00:00+01:00" });
  await catalog.touch("x", { at: new Date("2019-01-01T00:00:00Z") });
  await catalog.index();
  const { skills } = await catalog.discover();
  assert.deepEqual(skills.map(({ uses, lastUsed }) => [uses, lastUsed]), [[0, null], [2, "2020-03-01T09:00:00.000Z"]]);
});

Deno.test("recordRead() counts a skill's file or resource by any route, and nothing else", async () => {
  using project = new Project({ ...FILES, "store/y/SKILL.md": skill("y"), "store/y/a.md": "", "skills/x-2/a.md": "" });
  project.link("skills/y", "../store/y");
  const catalog = await project.open();
  const cases = {
    "skills/x/SKILL.md": ["x"],
    [project.path("skills/x/ref/guide.md")]: ["x"],
    "skills/flat.md": ["flat"],
    "skills/y/a.md": ["y"],
    "store/y/a.md": ["y"],
    "skills/x-2/a.md": [],
    "skills/x/missing.md": [],
    "x": [],
    "": [],
    "a\0b": [],
  };
  for (const [path, touched] of Object.entries(cases)) {
    assert.deepEqual(await catalog.recordRead(path), { touched, unknown: [], diagnostics: [] }, path);
  }
  assert.equal(await uses(catalog), 2);
});

Deno.test("recordRead() does not count the neighbours of a file that SKILL.md links to", async () => {
  using project = new Project({ "GUIDE.md": skill("x"), "src/main.ts": "" });
  project.link("skills/x/SKILL.md", "../../GUIDE.md");
  const catalog = await project.open();
  assert.deepEqual((await catalog.recordRead("src/main.ts")).touched, []);
  assert.deepEqual((await catalog.recordRead("GUIDE.md")).touched, ["x"]);
});

Deno.test("recordRead() gives a file to the skill whose folder it is in, before a root-level one", async () => {
  using project = new Project({ ...FILES, "skills/SKILL.md": skill("top"), "skills/table.csv": "" });
  const catalog = await project.open();
  assert.deepEqual((await catalog.recordRead("skills/x/ref/guide.md")).touched, ["x"]);
  assert.deepEqual((await catalog.recordRead("skills/table.csv")).touched, ["top"]);
});

Deno.test("openCatalog() neither reads nor writes stored history when it is off or in memory", async () => {
  using project = new Project(FILES);
  await (await project.open()).touch("x");
  for (const [history, expected] of [[false, 0], ["memory", 2]]) {
    const catalog = await project.open({ history });
    await catalog.touch("x");
    await catalog.touch("x");
    assert.equal(await uses(catalog), expected);
    assert.equal(await uses(await project.open({ history })), 0);
  }
  assert.equal(await uses(await project.open()), 1);
});

Deno.test("openCatalog() shares history among a repository's work trees and folders, and with no clone", async () => {
  using project = new Project(FILES);
  const git = (...args) => {
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    const options = { args: [...identity, ...args], cwd: project.dir, clearEnv: true, env: project.env };
    assert.ok(new Deno.Command("git", options).outputSync().success, args[0]);
  };
  git("init");
  git("add", ".");
  git("commit", "-m", "Add skills");
  git("worktree", "add", "../tree");
  git("clone", ".", "../clone");
  await (await project.open({ cwd: project.path("../tree") })).touch("x");
  for (const [folder, expected] of [[".", 1], ["skills/x/ref", 1], ["../clone", 0]]) {
    assert.equal(await uses(await project.open({ cwd: project.path(folder) })), expected, folder);
  }
});

Deno.test("openCatalog() files the history of a folder without git under its real path", async () => {
  using project = new Project(FILES, { git: false });
  project.link("../alias", "project");
  await (await project.open({ cwd: project.path("../alias") })).touch("x");
  assert.equal(await uses(await project.open()), 1);
});
