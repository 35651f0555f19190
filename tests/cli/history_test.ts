import { join } from "node:path";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

const FILES = { "skills/x/SKILL.md": skill("x") };
const entries = (folder) => Array.from(Deno.readDirSync(folder), ({ name }) => name).sort();

Deno.test("skills keeps history in the platform's state folder, and never in the work tree", async () => {
  using project = new Project(FILES);
  const env = { SKILLS_STATE_DIR: "", SKILLS_CACHE_DIR: "", XDG_STATE_HOME: join(project.home, "state") };
  for (const args of [["index"], ["show", "x"], ["touch", "x"]]) await project.run(args, { env });
  assert.equal((await (await project.open({ stateDir: join(project.home, "state/skills") })).load("x")).skill.uses, 2);
  assert.deepEqual([entries(project.dir), entries(project.path(".git"))], [[".git", "skills"], []]);
});

Deno.test("skills neither reads nor writes history under --no-history or SKILLS_NO_HISTORY", async () => {
  using project = new Project(FILES);
  await project.run(["touch", "x"]);
  assert.equal((await project.json(["show", "x", "--no-history"])).skill.uses, 0);
  assert.equal((await project.json(["show", "x"], { env: { SKILLS_NO_HISTORY: "1" } })).skill.uses, 0);
  assert.equal((await project.json(["show", "x", "--no-touch"])).skill.uses, 1);
});

Deno.test("skills show and index warn once where history cannot be written, and touch fails", async () => {
  using project = new Project({ ...FILES, "../state": "a file" });
  for (const args of [["show", "x"], ["index"]]) {
    const { code, stdout, stderr } = await project.run(args);
    assert.equal(code, 0);
    assert.match(stdout, /Steps of x|Does x work/);
    assert.match(stderr, /^.*warning: .*history.*\n$/);
  }
  const { code, stderr } = await project.run(["touch", "x"]);
  assert.equal(code, 1);
  assert.match(stderr, /error: .*history/);
});
