import { join } from "node:path";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

async function described(catalog) {
  return Object.fromEntries((await catalog.discover()).skills.map(({ name, description }) => [name, description]));
}

Deno.test("Catalog shows an add, an edit, a rename and a delete in the very next call", async () => {
  using project = new Project();
  const catalog = await project.open();
  assert.deepEqual(await described(catalog), {});
  project.write({ "skills/a/SKILL.md": skill("a", { description: "One." }) });
  assert.deepEqual(await described(catalog), { a: "One." });
  project.write({ "skills/a/SKILL.md": skill("a", { description: "Two." }) });
  assert.match((await catalog.index()).text, /Two\./);
  Deno.renameSync(project.path("skills/a"), project.path("skills/b"));
  assert.equal((await catalog.load("a")).skill.dir, project.path("skills/b"));
  project.write({ "skills/b/SKILL.md": "broken" });
  assert.deepEqual(await described(catalog), {});
  Deno.removeSync(project.path("skills"), { recursive: true });
  assert.deepEqual(await catalog.discover(), { skills: [], diagnostics: [] });
});

Deno.test("Catalog finds a root that a glob or all comes to match later", async () => {
  using project = new Project({ "plugins/a/skills/a/SKILL.md": skill("a") });
  const catalogs = [await project.open({ roots: ["plugins/*/skills"] }), await project.open({ all: true })];
  for (const catalog of catalogs) assert.deepEqual(Object.keys(await described(catalog)), ["a"]);
  project.write({ "plugins/b/skills/b/SKILL.md": skill("b") });
  for (const catalog of catalogs) assert.deepEqual(Object.keys(await described(catalog)), ["a", "b"]);
});

Deno.test("Catalog shows each of 300 same-length edits in a row", async () => {
  using project = new Project();
  const catalog = await project.open();
  for (let edit = 100; edit < 400; edit++) {
    project.write({ "skills/a/SKILL.md": skill("a", { description: `Edit ${edit}.`, body: `Body ${edit}\n` }) });
    assert.deepEqual(await described(catalog), { a: `Edit ${edit}.` });
    assert.equal((await catalog.load("a")).skill.content, `Body ${edit}\n`);
  }
});

Deno.test("Catalog stays right once stamps have settled and a cache is on disk", async (t) => {
  const text = (name, description = "Old.") => skill(name, { description });
  const expected = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`s${n}`, "Old."]));
  using project = new Project({
    ...Object.fromEntries(Object.keys(expected).map((name) => [`skills/${name}/SKILL.md`, text(name)])),
    "store/old/SKILL.md": text("linked"),
    "store/new/SKILL.md": text("linked", "New."),
    "store/s1.md": text("s1", "New."),
    "store/s2/SKILL.md": text("s2", "New."),
    "store/target.md": text("pointer"),
    "skills/flat.md": text("flat"),
    "skills/ops/inner/SKILL.md": text("inner"),
  });
  project.link("skills/linked", "../store/old");
  project.link("skills/pointer/SKILL.md", "../../store/target.md");
  Object.assign(expected, { linked: "Old.", pointer: "Old.", flat: "Old.", inner: "Old." });
  // A stamp is trusted only when it is three seconds old, and the system alone sets a file's change time.
  await new Promise((resolve) => setTimeout(resolve, 3200));

  const catalog = await project.open();
  const command = () => project.run(["discover", "--no-builtin", "--json"]);
  const cold = await command();
  assert.deepEqual(await described(catalog), expected);

  await t.step("a warm, damaged or deleted cache changes no result", async () => {
    const files = Array.from(Deno.readDirSync(project.cacheDir), ({ name }) => join(project.cacheDir, name));
    assert.ok(files.length > 0);
    assert.deepEqual(await command(), cold);
    const flip = (bytes) => bytes.map((byte) => byte === "O".charCodeAt(0) ? byte + 1 : byte);
    for (const damage of [flip, (bytes) => bytes.subarray(0, bytes.length >> 1), () => new Uint8Array()]) {
      for (const file of files) Deno.writeFileSync(file, damage(Deno.readFileSync(file)));
      assert.deepEqual(await command(), cold);
    }
    Deno.removeSync(project.cacheDir, { recursive: true });
    assert.deepEqual(await command(), cold);
  });

  const move = (from, to) => Deno.renameSync(project.path(from), project.path(to));
  const remove = (path) => Deno.removeSync(project.path(path), { recursive: true });
  const changes = {
    "a same-length edit that restores the file's times"() {
      const { atime, mtime } = Deno.statSync(project.path("skills/s0/SKILL.md"));
      project.write({ "skills/s0/SKILL.md": text("s0", expected.s0 = "New.") });
      Deno.utimeSync(project.path("skills/s0/SKILL.md"), atime, mtime);
    },
    "an old file moved over another"() {
      move("store/s1.md", "skills/s1/SKILL.md");
      expected.s1 = "New.";
    },
    "an old folder swapped in"() {
      remove("skills/s2");
      move("store/s2", "skills/s2");
      expected.s2 = "New.";
    },
    "a link pointed elsewhere"() {
      remove("skills/linked");
      project.link("skills/linked", "../store/new");
      expected.linked = "New.";
    },
    "an edit behind a link": () => project.write({ "store/target.md": text("pointer", expected.pointer = "New.") }),
    "an edit of a flat skill": () => project.write({ "skills/flat.md": text("flat", expected.flat = "New.") }),
    "a new skill": () => project.write({ "skills/added/SKILL.md": text("added", expected.added = "New.") }),
    "a deleted file"() {
      remove("skills/s3/SKILL.md");
      delete expected.s3;
    },
    "a second skill of a cached name"() {
      project.write({ "skills/s4.md": text("s4") });
      delete expected.s4;
    },
    "a category that becomes a skill"() {
      project.write({ "skills/ops/SKILL.md": text("ops", expected.ops = "New.") });
      delete expected.inner;
    },
  };
  for (const [name, change] of Object.entries(changes)) {
    await t.step(`${name} shows in an open catalog and in a new one`, async () => {
      change();
      assert.deepEqual(await described(await project.open()), expected);
      assert.deepEqual(await described(catalog), expected);
    });
  }
});
