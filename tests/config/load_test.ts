import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

const names = async (catalog) => (await catalog.discover()).skills.map(({ name }) => name);
const SKILLS = { "skills/a/SKILL.md": skill("a"), "plugins/p/skills/b/SKILL.md": skill("b") };

Deno.test("openCatalog takes roots from the nearest config, relative to it, unless told otherwise", async () => {
  using project = new Project({
    ...SKILLS,
    "skills.config.yaml": "\ufeffroots: [plugins/*/skills]\n",
    "near/skills.config.yaml": "roots: [../skills]\n",
  });
  assert.deepEqual(await names(await project.open({ cwd: project.path("skills") })), ["b"]);
  assert.deepEqual(await names(await project.open({ cwd: project.path("near") })), ["a"]);
  for (const options of [{ roots: ["skills"] }, { config: false }, { config: "near/skills.config.yaml" }]) {
    assert.deepEqual(await names(await project.open(options)), ["a"]);
  }
});

Deno.test("openCatalog reads the config's budget once, when it opens", async () => {
  using project = new Project({ ...SKILLS, "skills.config.yaml": "budget: 900\n" });
  const catalog = await project.open();
  project.write({ "skills.config.yaml": "budget: 800\n" });
  assert.equal((await catalog.index()).budget, 900);
  assert.equal((await catalog.index({ budget: 700 })).budget, 700);
  assert.equal((await (await project.open()).index()).budget, 800);
});

Deno.test("openCatalog refuses a config that is misnamed, missing or not UTF-8", async () => {
  using project = new Project({ "skills.config.yml": "", "wide.yaml": new Uint8Array([255, 254, 97, 0]) });
  await assert.rejects(project.open(), /rename it to skills.config.yaml/);
  await assert.rejects(project.open({ config: "none.yaml" }), { code: "missing_path" });
  await assert.rejects(project.open({ config: "wide.yaml" }), /Save it as UTF-8/);
});
