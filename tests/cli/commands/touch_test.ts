import { assert } from "../../support/deps.ts";
import { Project, skill } from "../../support/project.ts";

Deno.test("skills touch records a use at another moment, and prints nothing", async () => {
  using project = new Project({ "skills/x/SKILL.md": skill("x") });
  const result = await project.run(["touch", "skills/x/SKILL.md", "--at", "2020-01-31T09:00:00Z"]);
  assert.deepEqual(result, { code: 0, stdout: "", stderr: "" });
  assert.equal((await (await project.open()).load("x")).skill.lastUsed, "2020-01-31T09:00:00.000Z");
});

Deno.test("skills touch exits 1 for an unknown name, and still records the known ones", async () => {
  using project = new Project({ "skills/deploy.md": skill("deploy") });
  const { code, stdout, stderr } = await project.run(["touch", "deplyo"]);
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, /Did you mean 'deploy'/);
  assert.deepEqual(await project.json(["touch", "deploy", "../x"]), {
    version: 1,
    touched: ["deploy"],
    unknown: ["../x"],
    diagnostics: [],
  });
});
