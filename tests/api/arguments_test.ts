import { SkillsError, validate } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

const refusal = (code, message) => (error) => {
  assert.ok(error instanceof SkillsError, String(error));
  assert.equal(error.code, code);
  assert.match(error.message, message);
  return true;
};

Deno.test("openCatalog() and validate() refuse a wrong option with its cause", async (t) => {
  using project = new Project({ "file.md": "" });
  const cases = [
    [{ cwd: project.path("nowhere") }, "missing_path", /nowhere' does not exist/],
    [{ roots: ["nowhere"] }, "missing_path", /'nowhere' does not exist/],
    [{ roots: ["file.md"] }, "missing_path", /is not a folder/],
    [{ roots: ["*/skills"] }, "missing_path", /matches no folder/],
    [{ roots: ["nowhere/**"] }, "missing_path", /matches no folder/],
    [{ builtin: true, builtinDir: "nowhere" }, "missing_path", /'nowhere' does not exist/],
    [{ roots: [""] }, "usage", /expected a path/],
    [{ builtin: true, builtinDir: "" }, "usage", /expected a path/],
    [{ roots: "skills" }, "usage", /a list/],
    [{ roots: "" }, "usage", /a list/],
    [{ cwd: 7 }, "usage", /cwd is 7/],
    [{ builtinDir: ["a"] }, "usage", /builtinDir is a list/],
    [{ all: "false" }, "usage", /all is 'false'/],
  ];
  for (const [options, code, message] of cases) {
    await t.step(String(message), async () => {
      await assert.rejects(project.open(options), refusal(code, message));
      await assert.rejects(validate({ cwd: project.dir, ...options }), refusal(code, message));
    });
  }
});

Deno.test("Catalog refuses a wrong argument with its cause", async () => {
  using project = new Project({ "skills/x.md": skill("x") });
  const catalog = await project.open();
  for (const budget of [-1, 1.5, NaN, Infinity, "10", Object.create(null)]) {
    await assert.rejects(catalog.index({ budget }), refusal("usage", /budget.*whole number/));
  }
  for (const at of ["yesterday", "01/02/2026", "2026-02-31", "2026-01-01T25:00", NaN, new Date(NaN), null, true, 1n]) {
    await assert.rejects(catalog.touch("x", { at }), refusal("usage", /ISO 8601/));
  }
  await assert.rejects(catalog.index({ format: "html" }), refusal("usage", /markdown or xml/));
  await assert.rejects(catalog.load(undefined), refusal("usage", /name/));
  await assert.rejects(catalog.recordRead(7), refusal("usage", /path/));
  await assert.rejects(project.open({ history: "disk" }), refusal("usage", /memory/));
});
