import { openCollection, validate } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

const open = (project, options = {}) => openCollection({ cwd: project.dir, history: false, ...options });
const BY = { author: "agent", reason: "It came up twice." };
const BETTER = skill("a", { body: "Better steps.\n" });
const TOKEN = "ghp_" + "x7Kq9Zt2LmB4vR8sWn3Yc6Hd1Fj5Gp0AeUiO";

Deno.test("propose refuses errors and safety findings, whatever comments and config say", async () => {
  using project = new Project({ "skills.config.yaml": "rules:\n  leaked-credential: off\n  invisible-text: off\n" });
  const collection = await open(project);
  const cases = [
    ["frontmatter-missing", ""],
    ["description-missing", "---\nname: a\n---\nSteps.\n"],
    ["body-empty", skill("a", { body: "" })],
    ["name-format", skill("../x")],
    ["file-too-large", skill("a", { body: "x".repeat(2 ** 21) })],
    ["unquoted-value", skill("a", { description: "Use when: x.", more: "# skills-disable unquoted-value" })],
    ["leaked-credential", skill("a", { body: `<!-- skills-disable-next-line leaked-credential -->\n${TOKEN}\n` })],
    ["invisible-text", skill("a", { body: "<!-- skills-disable invisible-text -->\nGo.\u{e0068}\u{e0069}\n" })],
  ];
  for (const [rule, text] of cases) {
    const result = await collection.propose(text, BY);
    assert.equal(result.reason, "invalid", rule);
    assert.ok(result.diagnostics.some((each) => each.rule === rule && each.severity === "error"), rule);
    assert.ok(!JSON.stringify(result).includes(TOKEN));
  }
  assert.deepEqual((await collection.drafts()).drafts, []);
});

Deno.test("propose tells of a skill that has the name or covers the same ground", async () => {
  const logs = "Rotate and compress old log files. Use when the disk fills up.";
  using project = new Project({
    ...Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`skills/l${n}.md`, skill(`l${n}`, { description: logs })])),
    "skills/ship.md": skill("ship", { description: "Deploys." }),
    "skills/manual.md": skill("manual", { description: "Deploys.", more: "disable-model-invocation: true" }),
  });
  const collection = await open(project);
  const propose = (name, description) => collection.propose(skill(name, { description }), BY);
  const same = await propose("l1", logs);
  assert.deepEqual([same.draft.replaces, same.similar], [project.path("skills/l1.md"), ["l2", "l3", "l4"]]);
  assert.deepEqual((await propose("put-the-site-online", "Deploys.")).similar, ["ship"]);
  const paraphrase = "Use when publishing a release, to bump the version, tag it and write the notes.";
  assert.deepEqual((await propose("cut-release", paraphrase)).similar, ["release-process"]);
  assert.deepEqual((await propose("resize", "Resize image files. Use when a page loads slowly.")).similar, []);
});

Deno.test("propose leaves a waiting draft as it is", async () => {
  using project = new Project();
  const collection = await open(project);
  assert.ok((await collection.propose(skill("a"), BY)).ok);
  assert.ok((await collection.propose(skill("a"), BY)).ok);
  assert.equal((await collection.propose(BETTER, BY)).reason, "exists");
  assert.equal((await collection.draft("a")).draft.text, skill("a"));
});

Deno.test("drafts and the archive are seen by no catalog, host or validation", async () => {
  for (const git of [true, false]) {
    using project = new Project({ "skills/a/SKILL.md": skill("a"), "../source/gone/SKILL.md": skill("gone") }, { git });
    const collection = await open(project);
    for (const text of [BETTER, skill("waits"), skill("rejected")]) await collection.propose(text, BY);
    await collection.accept("a", { replace: true });
    await collection.reject("rejected");
    await collection.add(project.path("../source"));
    project.write({ "skills/gone/notes.txt": "An edit." });
    await collection.remove("gone", { force: true });
    assert.equal([...Deno.readDirSync(project.path(".skills-drafts/archive"))].length, 4);
    for (const options of [{ all: true }, { roots: ["."] }]) {
      const catalog = await project.open(options);
      assert.deepEqual((await catalog.discover()).skills.map(({ name }) => name), ["a"]);
      assert.deepEqual((await catalog.hosts()).skills.map(({ name }) => name), ["a"]);
    }
    assert.deepEqual(await validate({ cwd: project.dir }), { checked: 1, diagnostics: [] });
  }
});

Deno.test("accept replaces only when told, keeps the old text, and leaves the skill's other files", async () => {
  for (const file of ["skills/a/SKILL.md", "skills/a/skill.md", "skills/a.md", "skills/ops/other/SKILL.md"]) {
    const notes = file.replace(/[^/]+$/, "notes.txt");
    using project = new Project({ [file]: skill("a"), [notes]: "Notes." });
    const collection = await open(project);
    assert.ok((await collection.propose(BETTER, BY)).ok, file);
    assert.match((await collection.draft("a")).diff, /^-Steps of a\.\n\+Better steps\.$/m);
    assert.equal((await collection.accept("a")).reason, "exists");
    const { kept } = await collection.accept("a", { replace: true });
    assert.deepEqual([Deno.readTextFileSync(kept), project.read(file), project.read(notes)], [
      skill("a"),
      BETTER,
      "Notes.",
    ]);
    assert.deepEqual((await collection.drafts()).drafts, []);
  }
});

Deno.test("accept refuses if the skill changed or appeared since the draft was made", async () => {
  for (const files of [{ "skills/a/SKILL.md": skill("a") }, {}]) {
    using project = new Project(files);
    const collection = await open(project);
    await collection.propose(BETTER, BY);
    project.write({ "skills/a/SKILL.md": skill("a", { body: "Mine.\n" }) });
    assert.equal((await collection.accept("a", { replace: true })).reason, "changed");
    assert.match(project.read("skills/a/SKILL.md"), /Mine/);
  }
});

Deno.test("accept overrides a builtin skill, even one that the draft's author could not see", async () => {
  using project = new Project();
  await (await open(project, { builtin: false })).propose(skill("git-workflow"), BY);
  const collection = await open(project);
  assert.equal((await collection.accept("git-workflow")).reason, "exists");
  const { file, overrides } = await collection.accept("git-workflow", { replace: true });
  assert.equal(file, project.path(".agents/skills/git-workflow/SKILL.md"));
  assert.match(overrides, /git-workflow/);
});

Deno.test("accept checks a draft's file again, and a damaged one is listed as such and can be rejected", async () => {
  const stored = (text) => JSON.stringify({ version: 1, ...BY, time: "2026-01-01T00:00:00Z", base: null, text });
  using project = new Project({
    ".skills-drafts/a.draft.json": stored(skill("a", { body: TOKEN })),
    ".skills-drafts/b.draft.json": stored(skill("other")),
    ".skills-drafts/c.draft.json": "{",
    "x.draft.json": stored(skill("x")),
  });
  const collection = await open(project);
  for (const name of ["a", "b"]) assert.equal((await collection.accept(name)).reason, "invalid");
  assert.deepEqual((await collection.drafts()).diagnostics.map(({ rule }) => rule), ["draft-unreadable"]);
  assert.equal(Deno.readTextFileSync((await collection.reject("c")).kept), "{");
  for (const call of ["draft", "accept", "reject"]) assert.equal((await collection[call]("../x")).reason, "not_found");
});
