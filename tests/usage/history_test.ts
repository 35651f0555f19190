import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

Deno.test("touch loses nothing when 64 processes write at once", async () => {
  using project = new Project({ "skills/a/SKILL.md": skill("a"), "skills/b/SKILL.md": skill("b") });
  const runs = await Promise.all(
    Array.from({ length: 64 }, (_, index) => project.run(["touch", index % 4 ? "a" : "b"])),
  );
  assert.deepEqual(runs.filter(({ code, stderr }) => code !== 0 || stderr !== ""), []);
  const { skills } = await (await project.open()).discover();
  assert.deepEqual(skills.map(({ uses }) => uses), [48, 16]);
});

Deno.test("history that cannot be written costs show and index one warning, and fails touch", async () => {
  using project = new Project({ "skills/a/SKILL.md": skill("a"), "blocked": "" });
  const env = { SKILLS_STATE_DIR: project.path("blocked") };
  for (
    const [args, code, output] of [[["show", "a"], 0, /Steps of a/], [["index"], 0, /- a: /], [
      ["touch", "a"],
      1,
      /^$/,
    ]] as const
  ) {
    const run = await project.run([...args], { env });
    assert.equal(run.code, code);
    assert.match(run.stdout, output);
    assert.match(run.stderr, /^[^\n]*use history cannot be written[^\n]*\n$/);
  }
});

Deno.test("history in memory lasts for one catalog and leaves no file", async () => {
  using project = new Project({ "skills/a/SKILL.md": skill("a") });
  const catalog = await project.open({ history: "memory" });
  await catalog.touch("a");
  assert.equal((await catalog.discover()).skills[0]!.uses, 1);
  assert.equal((await (await project.open({ history: "memory" })).discover()).skills[0]!.uses, 0);
  assert.throws(() => Deno.statSync(project.stateDir), Deno.errors.NotFound);
});
