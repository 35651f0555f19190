import { parseSkill } from "../../mod.ts";
import { assert } from "../support/deps.ts";
import { skill } from "../support/project.ts";

Deno.test("parseSkill() takes a tab beside or inside brackets for blank space", () => {
  const { skill: parsed, diagnostics } = parseSkill(skill("a", { more: "tags:\t[x,\ty]" }));
  assert.deepEqual([parsed?.frontmatter.tags, diagnostics], [["x", "y"], []]);
});
