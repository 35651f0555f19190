import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

const skills = (names: string[], description?: string) =>
  Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, skill(name, { description })]));
const numbered = (prefix: string, count: number) => Array.from({ length: count }, (_, index) => `${prefix}-${index}`);

Deno.test("index puts the most recently used first, then the workspace before the builtin layer, then names", async () => {
  using project = new Project({ ...skills(["b", "c", "d", "e"]), "shipped/a/SKILL.md": skill("a") });
  const catalog = await project.open({ builtin: true, builtinDir: "shipped" });
  await catalog.touch("d");
  await catalog.touch("e");
  await catalog.touch("d", { at: "2001-01-01T00:00:00Z" });
  assert.deepEqual((await catalog.index()).included, ["e", "d", "b", "c", "a"]);
  assert.deepEqual((await catalog.index({ order: "name" })).included, ["a", "b", "c", "d", "e"]);
});

Deno.test("index starts a newcomer at the top, and ranks those of the very first index below all real uses", async () => {
  using project = new Project(skills(["a", "b"]));
  const catalog = await project.open();
  await catalog.index();
  await catalog.touch("b", { at: 0 });
  project.write(skills(["z"]));
  assert.deepEqual((await catalog.index()).included, ["z", "b", "a"]);
  await catalog.touch("a");
  assert.deepEqual((await (await project.open()).index()).included, ["a", "z", "b"]);
  assert.equal((await catalog.discover()).skills.at(-1)!.lastUsed, null);
});

Deno.test("index takes a skill for a newcomer after a first index that had none", async () => {
  using project = new Project();
  const catalog = await project.open();
  await catalog.index();
  project.write(skills(["a", "z"]));
  await catalog.touch("a");
  assert.deepEqual((await catalog.index()).included, ["z", "a"]);
});

Deno.test("index keeps the skills in daily use after a bulk install, which gets a quarter of the budget", async () => {
  const description = "Explains one more part of the job in words. ".repeat(5).trim();
  using project = new Project(skills(numbered("daily", 40), description));
  const catalog = await project.open();
  await catalog.index();
  await catalog.touch(numbered("daily", 40));
  project.write(skills(numbered("new", 100), description));
  const count = async (budget: number, prefix: string) =>
    (await catalog.index({ budget })).included.filter((name) => name.startsWith(prefix)).length;
  // An entry takes 60 tokens.
  assert.equal(await count(4000, "daily"), 40);
  assert.equal(await count(4000, "new"), 20);
  assert.equal(await count(2000, "new"), 8);
  assert.equal(await count(2000, "daily"), 21);
});

Deno.test("index leaves out a skill that the model may not invoke, in either spelling", async () => {
  using project = new Project({
    ...skills(["a"]),
    "skills/b/SKILL.md": skill("b", { more: "disable-model-invocation: true" }),
    "skills/c/SKILL.md": skill("c", { more: "disableModelInvocation: true" }),
  });
  const catalog = await project.open();
  const { included, namedOnly, omitted } = await catalog.index();
  assert.deepEqual([included, namedOnly, omitted], [["a"], [], []]);
  assert.ok((await catalog.load("b")).ok);
});
