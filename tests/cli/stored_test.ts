// The samples were written by the first release. Never change them: a new format gets a folder beside `v1`.
import { createHash } from "node:crypto";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { assert } from "../support/deps.ts";
import { CHECKOUT, Project, skill } from "../support/project.ts";

const V1 = join(CHECKOUT, "tests/fixtures/stored/v1");

function stored() {
  const project = new Project();
  cpSync(join(V1, "workspace"), project.dir, { recursive: true });
  const key = createHash("sha256").update(project.path(".git")).digest("hex").slice(0, 32);
  cpSync(join(V1, "history"), join(project.stateDir, "history-v1", key), { recursive: true });
  return project;
}

Deno.test("skills finds, reads and adds to a history log and summary of version 1", async () => {
  using project = stored();
  const { skills, diagnostics } = await project.json(["discover", "--no-builtin"]);
  assert.deepEqual(skills.map(({ name, uses, lastUsed }) => [name, uses, lastUsed]), [
    ["alpha", 2, "2026-03-07T11:00:00.000Z"],
    ["beta", 1, "2026-02-06T10:00:00.000Z"],
    ["gamma", 0, null],
    ["review", 0, null],
    ["tidy", 1, "2026-12-25T21:43:03.091Z"],
  ]);
  assert.deepEqual(diagnostics, []);
  const { included } = await project.json(["index", "--no-builtin"]);
  assert.deepEqual(included, ["gamma", "tidy", "review", "alpha", "beta"]);
  await project.run(["touch", "alpha"]);
  assert.equal((await project.json(["show", "alpha", "--no-touch"])).skill.uses, 3);
});

Deno.test("skills obeys a config of version 1", async () => {
  using project = stored();
  const odd = { more: "owner: ops\nteam: ops", body: "Read [this](gone.md).\n" };
  for (const name of ["beta", "gamma", "tidy"]) project.write({ [`skills/${name}/SKILL.md`]: skill(name, odd) });
  project.write({ ".agents/skills/outside/SKILL.md": skill("outside") });
  const { diagnostics } = await project.json(["validate", "skills"]);
  assert.deepEqual(diagnostics.map(({ file, rule, field, severity }) => [file.split("/")[1], rule, field, severity]), [
    ["alpha", "broken-link", "body", "error"],
    ["beta", "broken-link", "body", "warning"],
    ["tidy", "unknown-key", "team", "warning"],
    ["tidy", "broken-link", "body", "error"],
  ]);
  const { budget, included } = await project.json(["index", "--no-builtin"]);
  assert.deepEqual([budget, included[0], included.includes("outside")], [3000, "gamma", false]);
});

Deno.test("skills validate accepts just the findings in a baseline of version 1", async () => {
  using project = stored();
  project.write({ "skills/alpha/SKILL.md": `${project.read("skills/alpha/SKILL.md")}And [that](lost.md).\n` });
  const { diagnostics } = await project.json(["validate", "skills", "--baseline", "baseline.json"]);
  assert.deepEqual(diagnostics.map(({ found }) => found), ["lost.md"]);
});

Deno.test("skills lists and accepts a draft of version 1", async () => {
  using project = stored();
  const [{ name, author, reason, time }] = (await project.json(["draft", "list"])).drafts;
  assert.deepEqual([name, author, reason, time], [
    "deploy",
    "ci agent",
    "A deploy failed.",
    "2026-12-25T21:43:02.626Z",
  ]);
  assert.equal((await project.run(["draft", "accept", "deploy"])).code, 0);
  assert.equal(project.read("skills/deploy/SKILL.md"), skill("deploy"));
});

Deno.test("skills gives the origins in a lock file of version 1, and its digests still match", async () => {
  using project = stored();
  const originOf = async (name: string) => (await project.json(["show", name])).skill.origin;
  const [review, tidy] = [await originOf("review"), await originOf("tidy")];
  assert.deepEqual([review.author, review.reason, review.time], [
    "ops agent",
    "Reviews were slow.",
    "2026-12-25T21:43:02.096Z",
  ]);
  assert.deepEqual([tidy.path, tidy.source, tidy.sourcePath], ["skills/tidy", "./from", "tidy"]);
  // Another digest would pass for a local edit, which an update leaves alone.
  const newer = skill("tidy", { body: "Newer steps.\n" });
  project.write({ "from/tidy/SKILL.md": newer });
  assert.equal((await project.run(["update", "tidy"])).code, 0);
  assert.equal(project.read("skills/tidy/SKILL.md"), newer);
});
