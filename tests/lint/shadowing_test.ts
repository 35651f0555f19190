import { validate } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

Deno.test("validate minds a shadowed copy only if a host would read it differently", async () => {
  using project = new Project({
    ".agents/skills/a/SKILL.md": skill("a"),
    ".claude/skills/a/SKILL.md": skill("a", { more: "origin: elsewhere" }).replaceAll("\n", "\r\n"),
    ".codex/skills/a/SKILL.md": skill("a", { more: "allowed-tools: Read" }),
    "skills/a/SKILL.md": skill("a", { body: "Other steps.\n" }),
  });
  const { diagnostics } = await validate({ cwd: project.dir });
  assert.deepEqual(diagnostics.map(({ file }) => file), [
    project.path(".codex/skills/a/SKILL.md"),
    project.path("skills/a/SKILL.md"),
  ]);
  assert.equal((await (await project.open()).discover()).diagnostics.length, 3);
});
