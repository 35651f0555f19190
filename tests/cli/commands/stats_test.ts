import { assert } from "../../support/deps.ts";
import { Project, skill } from "../../support/project.ts";

const FILES = { "skills/a.md": skill("a"), "skills/b.md": skill("b") };

Deno.test("stats prints a row a skill and a summary, with no bars in a pipe, and takes --idle and --json", async () => {
  using project = new Project(FILES);
  await project.run(["touch", "b", "--at", "2020-02-03T12:00:00Z"]);
  const { stdout, stderr } = await project.run(["stats", "--no-builtin"]);
  assert.match(stdout, /^ +1 +2020-02-03 idle +\d+ +\d+ +in +b\n +0 +never +\d+ +\d+ +in +a$/m);
  assert.match(stdout, /^Index: \d+ of 4,000 tokens \(\d%\)$[^]*^Never used: 1\. Idle for 90 days: 1\.$/m);
  assert.equal(stderr, "");
  const { version, idle, neverUsed, skills } = await project.json(["stats", "--no-builtin", "--idle", "99999"]);
  assert.deepEqual([version, idle, neverUsed, skills[0].file], [1, [], ["a"], "skills/b.md"]);
});

Deno.test("stats warns against pruning when no use at all is on record", async () => {
  using project = new Project(FILES);
  assert.match((await project.run(["stats"])).stderr, /no guide to pruning/);
});
