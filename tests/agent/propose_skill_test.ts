import { openCollection, proposeSkillTool } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

Deno.test("proposeSkillTool answers wrong input with the cause, and tells of a name and a ground that are taken", async () => {
  const description = "Rotates old logs.";
  using project = new Project({ "skills/a.md": skill("a"), "skills/logs.md": skill("logs", { description }) });
  const { execute } = proposeSkillTool(await openCollection({ cwd: project.dir, history: false }));
  for (
    const input of [null, "text", { text: 1, reason: "r" }, { text: skill("b") }, { text: skill("b"), reason: " " }]
  ) {
    const { reason, detail } = await execute(input);
    assert.equal(reason, "invalid");
    assert.match(detail, /^the (?:draft|reason) .*expected/);
  }
  const { content } = await execute({ text: skill("a", { description }), reason: "Twice." });
  assert.match(content, /would replace it\.\n.*same ground.*: logs\.$/);
});
