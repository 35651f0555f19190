import { assert } from "../../support/deps.ts";
import { Project, skill } from "../../support/project.ts";
import { Source } from "../../support/source.ts";

Deno.test("add, update and remove print results on stdout, and a refusal on stderr with exit 1", async () => {
  using source = new Source({ "a/SKILL.md": skill("a"), "b/SKILL.md": skill("b") });
  using project = new Project();
  assert.match((await project.run(["add", source.dir])).stdout, /^a .*Does a work.\nb /);
  await project.run(["add", source.dir, "--every"]);
  source.commit({ "a/SKILL.md": skill("a", { body: "Two.\n" }) });
  assert.match((await project.run(["update", "--dry-run"])).stdout, /^--- a\/.*\n-Steps of a.\n\+Two.\n$/s);
  project.write({ ".agents/skills/b/mine.txt": "Mine." });
  const { code, stdout, stderr } = await project.run(["update"]);
  assert.deepEqual([code, stdout], [1, "updated a: .agents/skills/a\n"]);
  assert.match(stderr, /refused b: .*local edits/);
  assert.equal((await project.run(["remove", "b"])).code, 1);
  assert.match((await project.run(["remove", "b", "--force"])).stdout, /^removed b: .*old files are in/);
  Deno.removeSync(project.path(".agents"), { recursive: true });
  assert.equal((await project.run(["add"])).stdout, "added a: .agents/skills/a\n");
});
