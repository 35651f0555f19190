import { join } from "node:path";
import { validate } from "../../mod.ts";
import { EMBEDDED } from "../../src/catalog/embedded.ts";
import { assert } from "../support/deps.ts";
import { CHECKOUT, Project } from "../support/project.ts";

const FOLDER = join(CHECKOUT, "skills");
const NAMES = Array.from(Deno.readDirSync(FOLDER), ({ name }) => name).sort();

Deno.test("validate() finds nothing wrong with the builtin skills", async () => {
  assert.ok(NAMES.length >= 6);
  assert.deepEqual(await validate({ cwd: CHECKOUT, paths: ["skills"] }), { checked: NAMES.length, diagnostics: [] });
});

Deno.test("EMBEDDED equals the skills folder, which has no file that it lacks", () => {
  const onDisk = NAMES.map((name) => [name, Deno.readTextFileSync(join(FOLDER, name, "SKILL.md"))]);
  assert.deepEqual(EMBEDDED, Object.fromEntries(onDisk));
  for (const name of NAMES) assert.equal([...Deno.readDirSync(join(FOLDER, name))].length, 1, name);
});

Deno.test("discover() lists the builtin skills in an empty workspace, and each loads", async () => {
  using project = new Project();
  const catalog = await project.open({ builtin: undefined });
  const { skills } = await catalog.discover();
  assert.deepEqual(skills.map(({ name, layer }) => [name, layer]), NAMES.map((name) => [name, "builtin"]));
  for (const name of NAMES) assert.ok((await catalog.load(name)).ok, name);
});

Deno.test("load() gives builtin:NAME as the file where the skills folder is out of reach", async () => {
  using project = new Project({
    "host.ts": `import { openCatalog } from ${JSON.stringify(import.meta.resolve("../../mod.ts"))};
      const { skill } = await (await openCatalog({ history: false })).load("write-skill");
      console.log(JSON.stringify([skill.file, skill.dir, skill.resources]));`,
  }, { git: false });
  const { stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "--no-prompt", "--allow-read=.", "host.ts"],
    cwd: project.dir,
    env: project.env,
  }).output();
  const decode = (bytes) => new TextDecoder().decode(bytes);
  assert.equal(decode(stdout), '["builtin:write-skill",null,[]]\n', decode(stderr));
});
