import { join } from "node:path";
import { assert } from "../support/deps.ts";
import { CHECKOUT, Project, skill } from "../support/project.ts";

/** With this, Deno loads a module when it is needed, and only from where the command may read. */
const LAZY = "--unstable-lazy-dynamic-imports";

async function runWith(project: Project, permissions: string[], line: string) {
  const args = ["run", "--no-prompt", ...permissions, join(CHECKOUT, "cli.ts"), ...line.split(" ")];
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: project.dir, env: project.env })
    .output();
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

Deno.test("each command works with the least permissions that the manual gives", async () => {
  using project = new Project({ "skills/a/SKILL.md": skill("a"), ".gitignore": "dist\n" });
  const reading = [`--allow-read=${project.dir}`];
  const history = [`--allow-read=${project.dir},${project.stateDir}`, "--allow-env"];
  const writing = [...history, `--allow-write=${project.stateDir}`];
  const calls: [string[], string][] = [
    [[], "--version"],
    [[], "completions bash"],
    [reading, "validate"],
    [reading, "discover --no-history --all --root s*s"],
    [reading, "index --no-history --budget 4000 --json"],
    [reading, "show git-workflow --no-history"],
    [history, "discover"],
    [history, "show a --no-touch"],
    [writing, "index"],
    [writing, "show a"],
    [writing, "touch a --json"],
  ];
  for (const forCode of [[], [LAZY, `--allow-read=${CHECKOUT}`]]) {
    await Promise.all(calls.map(async ([permissions, line]) => {
      const { code, stdout, stderr } = await runWith(project, [...forCode, ...permissions], line);
      assert.deepEqual({ line, code, stderr }, { line, code: 0, stderr: "" });
      assert.notEqual(stdout, "");
    }));
  }
});

Deno.test("a permission that is denied gives one line that names its flag", async () => {
  using project = new Project({ "skills/a/SKILL.md": skill("a") });
  const calls: [string[], string, number, string][] = [
    [[], "validate", 2, "--allow-read"],
    [[LAZY, "--allow-read=."], "validate", 2, `--allow-read=${CHECKOUT}`],
    [[LAZY, "--allow-read=."], "hook", 0, `--allow-read=${CHECKOUT}`],
    [[LAZY], "validate", 2, "--allow-read"],
    [["--allow-read=."], `validate ${project.home}`, 2, "--allow-read"],
    [["-R"], "discover --user", 2, "--allow-env"],
    [["-RW"], "touch a", 1, "--allow-env"],
    [["-RE"], "touch a", 1, "--allow-write"],
    [["-RE"], "show a", 0, "--allow-write"],
  ];
  await Promise.all(calls.map(async ([permissions, line, code, flag]) => {
    const run = await runWith(project, permissions, line);
    assert.equal(run.code, code, line);
    assert.match(run.stderr, new RegExp(`^[^\\n]*${flag}[^\\n]*\\n$`));
  }));
});
