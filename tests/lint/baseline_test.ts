import { validate } from "../../mod.ts";
import { writeBaseline } from "../../src/lint/baseline.ts";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

const FILE = "skills/a/SKILL.md";

async function accept(project, name = "base.json") {
  writeBaseline(project.path(name), name, (await validate({ cwd: project.dir })).diagnostics, project.dir);
}

async function beyond(project) {
  const { diagnostics } = await validate({ cwd: project.path("skills"), baseline: "../base.json" });
  return diagnostics.map(({ found }) => found);
}

Deno.test("a baseline survives moved lines and changed sizes, and lets new findings through", async () => {
  using project = new Project({ [FILE]: skill("a", { description: "Sorts. ".repeat(200), body: "[x](x.md)\n" }) });
  await accept(project);
  const edit = (body) => project.write({ [FILE]: skill("a", { description: "Sorts. ".repeat(190), body }) });
  edit("More.\n\nNow see [it](x.md)\n");
  assert.deepEqual(await beyond(project), []);
  edit("[y](y.md) [x](x.md) [x](x.md)\n");
  assert.deepEqual(await beyond(project), ["y.md", "x.md"]);
});

Deno.test("writeBaseline replaces a baseline, even a broken one, and no other file", async () => {
  using project = new Project({ [FILE]: skill("a", { body: "[x](x.md)\n" }), "base.json": '{"findings": [\n<<<<<<<' });
  await accept(project);
  assert.deepEqual(JSON.parse(project.read("base.json")), {
    version: 1,
    findings: [{ file: FILE, rule: "broken-link", field: "body", found: "x.md", count: 1 }],
  });
  await assert.rejects(accept(project, FILE), /holds something else/);
  assert.match(project.read(FILE), /^---/);
});

Deno.test("validate refuses a bad baseline, with its place and a way out", async () => {
  const entry = '{"file":"a","rule":"b","field":"c","count":1}';
  const list = (lines) => `{"version":1,"findings":[\n${lines}\n]}\n`;
  const cases = [
    ["", /:1:1: .* not valid JSON.* --write-baseline/],
    ["[]", /:1:1: the file is no baseline/],
    ['{"version":2}', /:1:1: .* Upgrade/],
    [list(`${entry},\n{"file":"a"}`), /:3:1: finding 2 lacks/],
    [list(`${entry}\n${entry}`), /not valid JSON/],
    [list(`${entry},`), /:2:46: .* a comma after/],
    [list(`<<<<<<< ours\n${entry}`), /:2:1: .* merge conflict/],
  ];
  for (const [text, message] of cases) {
    using project = new Project({ [FILE]: skill("a"), "base.json": text });
    await assert.rejects(beyond(project), { code: "bad_config", message });
  }
});
