import { join } from "node:path";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";
import { fillLog, historyFolder, namesIn, runFaulty, usesOf } from "./faulty.ts";

const FILES = { "skills/a/SKILL.md": skill("a") };
const NOISE = Uint8Array.from({ length: 5000 }, (_, at) => at * at * 31 + at >> 2);

/** A project whose skill has one use for each of some compactions, and one in the current log. */
async function used(compactions = 0) {
  const project = new Project(FILES);
  const catalog = await project.open();
  await catalog.touch("a");
  for (let generation = 0; generation < compactions; generation++) {
    fillLog(project, generation);
    await catalog.touch("a");
  }
  return project;
}

function append(project: Project, name: string, content: string | Uint8Array) {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  Deno.writeFileSync(join(historyFolder(project), name), bytes, { append: true });
}

Deno.test("skills says nothing of a torn line, or of a record of a later version's kind", async () => {
  using project = await used();
  append(project, "0.log", '\n{"type":"use","at":2,"names":["}\n{"ty\n{"type":"rate","stars":5}\n');
  await project.run(["touch", "a"]);
  assert.deepEqual(await usesOf(project, "a"), [2]);
});

const GARBAGE = {
  "noise": NOISE,
  "the zeros that a power cut leaves": new Uint8Array(4096),
  "a record with a byte changed": '{"type":"use","at":2,"names":["a"},"id":"abcdefghij"}\n',
  "a record of the wrong shape": '{"type":"use","at":"noon","names":["a"]}\n',
};

for (const [label, garbage] of Object.entries(GARBAGE)) {
  Deno.test(`skills warns once of ${label} in the history, keeps the rest, and warns of later damage`, async () => {
    using project = await used();
    append(project, "0.log", garbage);
    await project.run(["touch", "a"]);
    assert.deepEqual(await usesOf(project, "a"), [2, "history-damaged"]);
    assert.deepEqual(await usesOf(project, "a"), [2]);
    append(project, "0.log", garbage);
    assert.match((await project.run(["index"])).stderr, /^.*warning: .*\[history-damaged\]\n$/);
    assert.equal((await project.run(["index"])).stderr, "");
  });
}

Deno.test("skills carries damage through a compaction only until a warning has named it", async () => {
  using project = await used();
  append(project, "0.log", NOISE);
  for (const [generation, expected] of [[2, "history-damaged"], [3]].entries()) {
    fillLog(project, generation);
    await project.run(["touch", "a"]);
    assert.deepEqual(await usesOf(project, "a"), expected);
  }
});

Deno.test("skills rebuilds a damaged summary in silence, and warns once where it cannot", async () => {
  using project = await used(2);
  Deno.truncateSync(join(historyFolder(project), "2.summary"), 30);
  assert.deepEqual(await usesOf(project, "a"), [3]);
  Deno.writeFileSync(join(historyFolder(project), "1.summary"), NOISE);
  assert.deepEqual(await usesOf(project, "a"), [1, "history-damaged"]);
  await project.run(["touch", "a"]);
  assert.deepEqual(await usesOf(project, "a"), [2]);
});

Deno.test("skills gives the same answers with truncated, corrupt or empty caches", async () => {
  const names = Array.from({ length: 200 }, (_, at) => `s${at}`);
  const body = "Read [this](gone.md).\n";
  using project = new Project(Object.fromEntries(names.map((name) => [`skills/${name}.md`, skill(name, { body })])));
  // Only files that have been still for a while are cached.
  const later = { kind: "clock", amount: 60_000 };
  const calls = ["discover", "validate", "search s7", "stats"];
  const answers = () => Promise.all(calls.map((call) => runFaulty(project, `${call} --no-history --json`, later)));
  const sound = await answers();
  assert.ok(sound.every(({ stdout }) => stdout.includes("s7")));
  const caches = namesIn(project.cacheDir).map((name) => join(project.cacheDir, name));
  assert.ok(caches.length >= 5);
  const harms = [(bytes) => bytes.subarray(0, -9), (bytes) => bytes.with(-9, bytes.at(-9) ^ 1), () => new Uint8Array()];
  for (const harm of harms) {
    for (const file of caches) Deno.writeFileSync(file, harm(Deno.readFileSync(file)));
    assert.deepEqual(await answers(), sound);
  }
});

const BROKEN = {
  truncated: '{\n  "version": 1,\n  "',
  empty: "",
  noise: NOISE,
  null: "null",
  "nested deep": `${"[".repeat(100_000)}${"]".repeat(100_000)}`,
};

for (const [label, content] of Object.entries(BROKEN)) {
  Deno.test(`skills names a lock file or a baseline that is ${label}, overwrites neither, and serves skills`, async () => {
    const lock = "skills-toolkit.lock.json";
    using project = new Project({ ...FILES, "from/b/SKILL.md": skill("b"), [lock]: content, "base.json": content });
    const before = project.read(lock);
    const shown = await project.json(["show", "a"]);
    assert.deepEqual([shown.skill.content, shown.diagnostics.map(({ rule }) => rule)], ["Steps of a.\n", [
      "lock-unreadable",
    ]]);
    for (const [call, named] of [["add ./from", lock], ["validate --baseline base.json", "base.json"]]) {
      const { code, stderr } = await project.run(call.split(" "));
      assert.equal(code, 2);
      assert.match(stderr, new RegExp(`^skills: .*${named}.*\n$`));
    }
    assert.equal(project.read(lock), before);
  });
}
