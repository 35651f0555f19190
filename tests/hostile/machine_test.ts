import { dirname } from "node:path";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";
import { fillLog, historyFolder, namesIn, runFaulty, usesOf } from "./faulty.ts";

const FILES = { "skills/a/SKILL.md": skill("a"), "skills/b/SKILL.md": skill("b") };
const UNQUOTED = skill("b", { description: "Use when: logs pile up" });
const QUOTED = skill("b", { description: '"Use when: logs pile up"' });
const YEAR = 365 * 24 * 60 * 60 * 1000;

for (const path of ["skills/b", "skills/b/SKILL.md"]) {
  Deno.test(`skills names ${path} if it may not be read, and serves the rest`, async () => {
    using project = new Project(FILES);
    const run = (call: string) => runFaulty(project, call, { kind: "forbidden", path: project.path(path) });
    assert.equal((await run("show a")).stdout, "Steps of a.\n");
    for (const call of ["discover", "validate"]) {
      const { stdout, stderr } = await run(call);
      assert.match(stdout + stderr, /skills\/b.*cannot be read.*\[file-unreadable\]/);
    }
  });
}

for (const call of ["discover", "validate --preset strict", "show b --with-resources", "search work", "hosts"]) {
  Deno.test(`skills ${call} answers at whichever moment a skill vanishes`, async () => {
    for (let amount = 1, isGone = true; isGone; amount++) {
      using project = new Project(FILES);
      const fault = { kind: "vanish", path: project.path("skills/b"), amount };
      const { code, stdout, stderr } = await runFaulty(project, `${call} --no-builtin --json`, fault);
      isGone = !namesIn(project.path("skills")).includes("b");
      assert.ok(code < 2, `at look ${amount}: ${stdout}${stderr}`);
      const { skills, results, checked, ok, detail } = JSON.parse(stdout);
      if (call.startsWith("show")) assert.ok(ok || /'b'|skills\/b/.test(detail), stdout);
      else assert.ok(checked > 0 || (skills ?? results).some(({ name }) => name === "a"), stdout);
    }
  });
}

Deno.test("skills answers on a full disk, acknowledges no use that it lost, and leaves the history sound", async () => {
  using project = new Project(FILES);
  await project.run(["touch", "a"]);
  for (const amount of [0, 20]) {
    const run = (call: string) => runFaulty(project, call, { kind: "full", path: dirname(project.dir), amount });
    for (const [call, code, output] of [["show a", 0, /Steps of a/], ["index", 0, /- a: /], ["touch a", 1, /^$/]]) {
      const result = await run(call);
      assert.equal(result.code, code);
      assert.match(result.stdout, output);
      assert.match(result.stderr, /^.*(?:space|full).*\[history-unavailable\]\n$/);
    }
  }
  await project.run(["touch", "a"]);
  assert.deepEqual(await usesOf(project, "a"), [2]);
});

Deno.test("skills touch keeps a use when the disk fills up at any byte of it or of a compaction", async () => {
  using project = new Project(FILES);
  await project.run(["touch", "a"]);
  fillLog(project, 0);
  let acknowledged = 1;
  for (const amount of [30, 67, 68, 75, 100, 10_000]) {
    const { code } = await runFaulty(project, "touch a", { kind: "full", path: project.stateDir, amount });
    if (code === 0) acknowledged++;
    const [uses, ...rules] = await usesOf(project, "a");
    assert.ok(uses >= acknowledged, `${uses} of ${acknowledged} with room for ${amount} bytes`);
    assert.deepEqual(rules, []);
  }
  assert.ok(namesIn(historyFolder(project)).includes("1.summary"));
});

Deno.test("skills validate leaves a skill and a baseline as they were on a full disk", async () => {
  const baseline = '{"version": 1, "findings": []}\n';
  using project = new Project({ ...FILES, "skills/b/SKILL.md": UNQUOTED, "base.json": baseline });
  for (const call of ["validate --fix", "validate --write-baseline base.json"]) {
    const { code, stderr } = await runFaulty(project, call, { kind: "full", path: project.dir, amount: 20 });
    assert.equal(code, 2);
    assert.match(stderr, /^skills: .*(?:SKILL\.md|base\.json).*the disk is full.*\n$/);
  }
  assert.deepEqual([project.read("skills/b/SKILL.md"), project.read("base.json")], [UNQUOTED, baseline]);
  assert.deepEqual(namesIn(project.path("skills/b")), ["SKILL.md"]);
  assert.deepEqual(namesIn(project.dir), [".git", "base.json", "skills"]);
});

Deno.test("skills answers with a read-only home, and only a command that records something warns", async () => {
  using project = new Project(FILES);
  const env = { SKILLS_STATE_DIR: "", SKILLS_CACHE_DIR: "" };
  const run = (call: string) => runFaulty(project, call, { kind: "readOnly", path: project.home }, env);
  for (const call of ["discover", "validate", "search work", "stats", "hosts", "show a", "index"]) {
    const { code, stdout, stderr } = await run(call);
    assert.equal(code, 0);
    assert.match(stdout, /\ba\b|2 skills/);
    assert.equal(stderr.match(/warning: .*ead-only/g)?.length, /^show|index/.test(call) ? 1 : undefined);
  }
  assert.equal((await run("touch a")).code, 1);
});

for (const years of [50, -50]) {
  Deno.test(`skills ranks uses as they came, and sees an edit, when the clock jumps ${years} years and back`, async () => {
    using project = new Project({ ...FILES, "skills/c/SKILL.md": skill("c") });
    const jumped = (call: string) => runFaulty(project, call, { kind: "clock", amount: years * YEAR });
    await project.run(["touch", "a"]);
    await jumped("touch c");
    await jumped("index");
    await project.run(["touch", "b"]);
    assert.deepEqual((await project.json(["index", "--no-builtin"])).included, ["b", "c", "a"]);
    project.write({ "skills/a/SKILL.md": skill("a", { description: "Does A work." }) });
    assert.match((await jumped("index")).stdout, /- a: Does A work/);
    assert.match((await project.run(["index"])).stdout, /- a: Does A work/);
  });
}

Deno.test("skills validate --fix, killed at any point, leaves whole files and nothing that passes for a skill's", async () => {
  const seen = new Set();
  for (let amount = 1, isKilled = true; isKilled; amount++) {
    using project = new Project({ "skills/a.md": `\ufeff${skill("a")}`, "skills/b/SKILL.md": UNQUOTED });
    ({ isKilled } = await runFaulty(project, "validate --fix", { kind: "kill", path: project.dir, amount }));
    seen.add(project.read("skills/b/SKILL.md"));
    const [listed, shown, checked] = await Promise.all(
      ["discover --no-builtin", "show b", "validate --preset strict"].map((call) => project.json(call.split(" "))),
    );
    assert.deepEqual([listed.skills.map(({ name }) => name), listed.diagnostics], [["a", "b"], []]);
    assert.deepEqual(shown.skill.resources, []);
    assert.deepEqual(
      checked.diagnostics.filter(({ rule }) => !["unquoted-value", "byte-order-mark"].includes(rule)),
      [],
    );
  }
  assert.deepEqual([...seen], [UNQUOTED, QUOTED]);
});

Deno.test("skills touch loses no acknowledged use when a compaction is killed at any point while others write", async () => {
  let kills = 0;
  for (let amount = 1, isKilled = true; isKilled; amount++) {
    using project = new Project(FILES);
    const catalog = await project.open();
    // With a generation behind it, a compaction also has files to remove.
    await catalog.touch("a");
    fillLog(project, 0);
    await catalog.touch("a");
    fillLog(project, 1);
    ({ isKilled } = await runFaulty(project, "touch b", { kind: "kill", path: project.stateDir, amount }));
    kills += Number(isKilled);
    const racing = runFaulty(project, "touch b", { kind: "kill", path: project.stateDir, amount });
    const others = await Promise.all([1, 2, 3].map(() => project.run(["touch", "a"])));
    await racing;
    assert.deepEqual(others.map(({ code }) => code), [0, 0, 0]);
    assert.deepEqual(await usesOf(project, "a"), [5]);
  }
  assert.ok(kills >= 5);
});
