import assert from "node:assert/strict";
import { join } from "node:path";
import { Machine, type Outcome } from "./machine.ts";
import { BROKEN_SKILL, SKILL_FILE, VALID_SKILL } from "./samples.ts";
import { REVISION, SOURCE, tarball } from "./source.ts";

const RESOURCE = ".claude/skills/deploy/steps.txt";
const HAS_PRE_COMMIT = new Deno.Command("sh", { args: ["-c", "command -v pre-commit"] }).outputSync().success;

async function commit(machine: Machine, files: Record<string, string>): Promise<Outcome> {
  machine.write(files);
  await machine.run(["git", "add", "."]);
  return await machine.attempt(["git", "commit", "-m", "Change"]);
}

function assertPassed({ code, stdout, stderr }: Outcome): void {
  assert.ok(code === 0, stdout + stderr);
}

function assertStopped({ code, stdout, stderr }: Outcome): void {
  assert.ok(code !== 0 && stderr.includes("[unquoted-value]"), stdout + stderr);
}

async function assertGuardsCommits(machine: Machine): Promise<void> {
  assertPassed(await commit(machine, { "README.md": "No skills yet.\n" }));
  assertStopped(await commit(machine, { [SKILL_FILE]: BROKEN_SKILL, [RESOURCE]: "One step.\n" }));
  assertPassed(await commit(machine, { [SKILL_FILE]: VALID_SKILL }));

  // With a fault slipped past it, the hook shows that it ran by stopping the commit.
  machine.write({ [SKILL_FILE]: BROKEN_SKILL });
  await machine.run(["git", "commit", "--no-verify", "-am", "Break"]);
  assertStopped(await commit(machine, { [RESOURCE]: "Two steps.\n" }));
  Deno.removeSync(join(machine.project, RESOURCE));
  assertStopped(await commit(machine, {}));
}

Deno.test("the pre-commit hook stops a broken skill, and runs when a resource is changed or deleted", {
  ignore: !HAS_PRE_COMMIT,
}, async () => {
  using machine = new Machine("node");
  const repos = [{ repo: SOURCE, rev: REVISION, hooks: [{ id: "skills-validate" }] }];
  machine.write({ ".pre-commit-config.yaml": JSON.stringify({ repos }) });
  await machine.run(["git", "init"]);
  await machine.run(["pre-commit", "install", "--install-hooks"]);
  await assertGuardsCommits(machine);
});

Deno.test("a plain git hook does the same", async () => {
  using machine = new Machine("node");
  await machine.run(["npm", "install", "-g", await tarball()]);
  await machine.run(["git", "init"]);
  machine.write({ ".git/hooks/pre-commit": "#!/bin/sh\nexec skills validate --allow-empty\n" });
  Deno.chmodSync(join(machine.project, ".git/hooks/pre-commit"), 0o755);
  await assertGuardsCommits(machine);
});
