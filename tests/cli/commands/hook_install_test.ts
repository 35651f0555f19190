import { assert } from "../../support/deps.ts";
import { Project } from "../../support/project.ts";

Deno.test("skills hook install writes each host's file in the workspace folder, and uninstall removes it", async () => {
  for (
    const [host, file, event, timeout, step] of [
      ["claude-code", ".claude/settings.json", "PostToolUse", 20, /new session/],
      ["gemini", ".gemini/settings.json", "AfterTool", 20_000, /trust/],
      ["codex", ".codex/hooks.json", "PostToolUse", 20, /trust/],
    ] as const
  ) {
    using project = new Project({ "sub/x": "" });
    assert.match((await project.run(["hook", "install", host], { cwd: "sub" })).stdout, step);
    const [{ matcher, hooks }] = JSON.parse(project.read(file)).hooks[event];
    assert.deepEqual(hooks, [{ type: "command", command: `skills hook --host ${host}`, timeout }]);
    assert.match(host === "gemini" ? "read_file" : "Bash", new RegExp(matcher));
    assert.equal((await project.json(["hook", "install", host])).changed, false);
    for (const changed of [true, false]) {
      assert.equal((await project.json(["hook", "uninstall", host])).changed, changed);
    }
    assert.deepEqual(Array.from(Deno.readDirSync(project.dir), ({ name }) => name).sort(), [".git", "sub"]);
  }
});

Deno.test("skills hook install keeps a symlink and a mode, and writes nothing under --dry-run", async () => {
  const original = '{\r\n\t"theme": "dark" // mine\r\n}\r\n';
  using project = new Project({ "real.json": original });
  project.link(".gemini/settings.json", "../real.json");
  Deno.chmodSync(project.path("real.json"), 0o600);
  const args = ["gemini", "--command", "./run"];
  const { stdout } = await project.run(["hook", "install", ...args, "--dry-run"]);
  assert.match(stdout, /^\+\t+"command": "\.\/run hook --host gemini"/m);
  assert.equal(project.read("real.json"), original);
  await project.run(["hook", "install", ...args]);
  assert.match(project.read("real.json"), /AfterTool/);
  assert.equal(Deno.statSync(project.path("real.json")).mode! & 0o777, 0o600);
  assert.match((await project.run(["hook", "uninstall", "gemini"])).stdout, /'\.\/run' were left/);
  await project.run(["hook", "uninstall", ...args]);
  assert.equal(project.read("real.json"), original);
  assert.ok(Deno.lstatSync(project.path(".gemini/settings.json")).isSymlink);
});

Deno.test("skills hook install refuses a bad file or call with exit 2 and one line", async () => {
  using project = new Project({ ".codex/hooks.json": "{} // no", ".gemini/settings.json": new Uint8Array([255]) });
  project.link(".claude/settings.json", "nowhere");
  for (
    const [line, cause] of [
      ["codex", /hooks\.json:1:4: not valid JSON/],
      ["gemini", /not UTF-8/],
      ["claude-code", /leads nowhere/],
      ["pi", /expected claude-code/],
      ["codex --command=", /--command/],
    ] as const
  ) {
    const { code, stdout, stderr } = await project.run(["hook", "install", ...line.split(" ")]);
    assert.deepEqual([code, stdout, stderr.split("\n").length], [2, "", 2]);
    assert.match(stderr, cause);
  }
  assert.equal(project.read(".codex/hooks.json"), "{} // no");
});
