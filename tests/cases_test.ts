import { validate } from "../mod.ts";
import cases from "./fixtures/cases.json" with { type: "json" };
import { assert } from "./support/deps.ts";
import { Project } from "./support/project.ts";

for (const [id, example] of Object.entries(cases)) {
  Deno.test(`discover and validate, case ${id}: ${example.what}`, async () => {
    const { skills, verdict, field, line } = example.expect;
    using project = new Project(example.files);
    for (const [name, target] of Object.entries("links" in example ? example.links : {})) project.link(name, target);

    const listed = (await (await project.open({ roots: ["tree"] })).discover()).skills;
    assert.deepEqual(listed.map(({ name, description }) => ({ name, description })), skills);

    const { diagnostics } = await validate({ cwd: project.dir, roots: ["tree"], builtin: false });
    const worst = ["error", "warning"].find((severity) => diagnostics.some((found) => found.severity === severity));
    assert.equal(worst ?? "clean", verdict, JSON.stringify(diagnostics));
    if (field === null && line === null) return;
    const matches = diagnostics.filter((found) =>
      found.severity === verdict && found.field === (field ?? found.field) && found.line === (line ?? found.line)
    );
    assert.notEqual(matches.length, 0, JSON.stringify(diagnostics));
  });
}
