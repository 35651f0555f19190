import { assert } from "../../support/deps.ts";
import { Project, skill } from "../../support/project.ts";

const FILE = "skills/a/SKILL.md";
const BROKEN =
  "\ufeff\r\n---  \r\n# why\r\nName:   a\r\ndescription: Use when: asked\r\n\r\n---\r\nSee [it](Ref.md#top).  \n\tEnd";
const MENDED =
  '---  \r\n# why\r\nname:   a\r\ndescription: "Use when: asked"\r\n\r\n---\r\nSee [it](ref.md#top).  \n\tEnd';

Deno.test("validate --fix changes no other byte, keeps the mode and the symlink, and settles", async () => {
  using project = new Project({ "store/a.txt": BROKEN, "skills/a/ref.md": "Notes.\n" });
  project.link(FILE, "../../store/a.txt");
  const real = project.path("store/a.txt");
  Deno.chmodSync(real, 0o751);
  using reader = Deno.openSync(real);
  assert.deepEqual(await project.json(["validate", "--fix"]), {
    version: 1,
    checked: 1,
    diagnostics: [],
    fixed: [FILE],
  });
  assert.equal(project.read("store/a.txt"), MENDED);
  assert.ok(Deno.lstatSync(project.path(FILE)).isSymlink);
  const { mode, ino } = Deno.statSync(real);
  assert.equal(mode & 0o777, 0o751);
  assert.notEqual(reader.statSync().ino, ino, "the file is replaced whole, so its readers never meet a half");
  assert.deepEqual(Array.from(Deno.readDirSync(project.path("store")), ({ name }) => name), ["a.txt"]);
  assert.deepEqual((await project.json(["validate", "--fix"])).fixed, []);
  assert.equal(Deno.statSync(real).ino, ino);
});

Deno.test("validate renames, restores cut text and requotes only with --unsafe-fixes", async () => {
  const text = skill("Other", { description: "Closes bug #12 fast" });
  const quoted = skill("b", { description: '"Says "hi" to all"' });
  using project = new Project({ [FILE]: text, "skills/b/SKILL.md": quoted });
  assert.deepEqual((await project.json(["validate", "--fix"])).fixed, []);
  assert.equal((await project.run(["validate", "--unsafe-fixes"])).code, 0);
  const { skills } = await (await project.open()).discover();
  assert.deepEqual(skills.map(({ name }) => name), ["a", "b"]);
  assert.equal(skills[0].description, "Closes bug #12 fast");
  assert.match(skills[1].description, /Says "hi" to all/);
});

Deno.test("validate --diff writes nothing, and git apply takes its output, whatever the paths", async () => {
  const plain = ["my docs/skills/b/SKILL.md", '日本 "x"/skills/b/SKILL.md'];
  using project = new Project({
    "store/a.txt": BROKEN,
    "skills/a/ref.md": "Notes.\n",
    ...Object.fromEntries(plain.map((file) => [file, `\n${skill("b")}`])),
  });
  project.link(FILE, "../../store/a.txt");
  const { code, stdout, stderr } = await project.run(["validate", "--diff"], { cwd: "skills" });
  assert.deepEqual([code, project.read(FILE)], [1, BROKEN]);
  assert.match(stderr, /Checked 3 skills/);
  assert.equal((await project.json(["validate", "--diff"])).diff, stdout);
  project.write({ "fix.patch": stdout });
  for (const args of [["init"], ["apply", "fix.patch"]]) {
    const git = await new Deno.Command("git", { args, cwd: project.dir, clearEnv: true, env: project.env }).output();
    assert.ok(git.success, new TextDecoder().decode(git.stderr));
  }
  assert.deepEqual([FILE, ...plain].map((file) => project.read(file)), [MENDED, skill("b"), skill("b")]);
});

Deno.test("validate --stdin-filename checks and fixes a buffer, and leaves the disk alone", async () => {
  const saved = skill("a", { body: "[Notes](ref.md)\n" });
  using project = new Project({ [FILE]: saved, "skills/a/ref.md": "Notes.\n" });
  const check = (name, stdin, ...more) => project.run(["validate", "--stdin-filename", name, ...more], { stdin });
  assert.match((await check(FILE, BROKEN)).stdout, /5 \| description: Use when: asked/);
  const { code, stdout } = await check(FILE, BROKEN, "--fix");
  assert.deepEqual([code, stdout, project.read(FILE)], [0, MENDED, saved]);
  assert.match((await check("skills/new/SKILL.md", skill("a"))).stdout, /duplicate-name/);
  assert.match((await check("skills/a/ref.md", "<<<<<<< a\nx\n=======\ny\n>>>>>>> b\n")).stdout, /merge-conflict/);
  assert.equal((await check("notes.md", "Mine.\n", "--fix")).stdout, "Mine.\n");
});
