import { assert } from "../../support/deps.ts";
import { Project, skill } from "../../support/project.ts";

Deno.test("skills index keeps stdout clean, and sums up broken skills in one line", async () => {
  using project = new Project({ "skills/x.md": skill("x"), "skills/a/SKILL.md": "A\n", "skills/b/SKILL.md": "B\n" });
  const { code, stdout, stderr } = await project.run(["index", "--no-builtin", "--instruction", "Pick one."]);
  assert.equal(code, 0);
  assert.match(stdout, /^Pick one\.\n+- x: Does x work\.\n$/);
  assert.match(stderr, /^skills: 2 errors .*\n$/);
});

Deno.test("skills index --json prints the library's result", async () => {
  using project = new Project({ "skills/x.md": skill("x") });
  const { version, ...result } = await project.json(["index", "--no-builtin"]);
  assert.deepEqual(result, await (await project.open()).index());
  const { text: _, tokens, ...rest } = result;
  assert.ok(version === 1 && tokens > 0);
  assert.deepEqual(rest, {
    budget: 4000,
    tokenizer: "o200k_base",
    included: ["x"],
    namedOnly: [],
    omitted: [],
    diagnostics: [],
  });
});

Deno.test("skills index prints nothing when there is no room, and says how many were cut", async () => {
  using project = new Project({ "skills/x.md": skill("x") });
  const { code, stdout, stderr } = await project.run(["index", "--no-builtin", "--budget", "0"]);
  assert.deepEqual([code, stdout], [0, ""]);
  assert.match(stderr, /1 of 1 skill/);
});

Deno.test("skills index names a show command that works as printed", async (t) => {
  using project = new Project({
    "it's $here/p/a.md": skill("a"),
    "-dash/b.md": skill("b"),
    "tools/c/SKILL.md": skill("c"),
    "../home/.claude/skills/d/SKILL.md": skill("d"),
  });
  const cases = { a: ["--root", "it's $here/*"], b: ["--builtin-dir=-dash"], c: ["--all"], d: ["--user"] };
  for (const [name, flags] of Object.entries(cases)) {
    await t.step(flags.join(" "), async () => {
      const [, command] = /`skills (show NAME.*)`/.exec((await project.run(["index", ...flags])).stdout);
      const script = `printf '%s\\n' ${command.replace("NAME", name)}`;
      const words = new Deno.Command("sh", { args: ["-c", script], cwd: project.dir }).outputSync().stdout;
      const { code, stdout } = await project.run(new TextDecoder().decode(words).trimEnd().split("\n"));
      assert.deepEqual([code, stdout.split("\n")[0]], [0, `Steps of ${name}.`]);
    });
  }
});
