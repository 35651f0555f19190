import { assert } from "../../support/deps.ts";
import { Project, skill } from "../../support/project.ts";

const GOLDEN = new URL("../../fixtures/reporters/text.txt", import.meta.url);

// After a deliberate change, run this test with UPDATE_GOLDEN=1 and read the diff.
Deno.test("skills validate marks each place in its source line, as in the golden file", async () => {
  using project = new Project({
    "skills/bom/SKILL.md": `\ufeff${skill("bom")}`,
    "skills/crlf/SKILL.md": skill("other").replaceAll("\n", "\r\n"),
    "skills/empty/SKILL.md": "",
    "skills/good/SKILL.md": skill("good"),
    "skills/long/SKILL.md": skill("long", {
      description: `${"Sorts the mail. ".repeat(9)}See #12 ${"and on ".repeat(20)}`,
    }),
    "skills/open/SKILL.md": "---\nname: open\n",
    "skills/wide/SKILL.md": skill("wide", { description: "整理邮件 #1 的步骤" }),
  });
  project.link("skills/gone", "nowhere");
  const { stdout } = await project.run(["validate"]);
  if (Deno.env.get("UPDATE_GOLDEN")) Deno.writeTextFileSync(GOLDEN, stdout);
  assert.equal(stdout, Deno.readTextFileSync(GOLDEN));
});
