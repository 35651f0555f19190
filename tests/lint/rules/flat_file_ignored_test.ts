import { skill } from "../../support/project.ts";
import { testRule } from "./findings.ts";

testRule("flat-file-ignored", {
  "finds a flat skill in a root whose hosts want folders": [
    { ".agents/skills/a.md": skill("a") },
    "../../.agents/skills/a.md:1",
  ],
  "leaves pi's root and the plain one alone": [{ ".pi/skills/a.md": skill("a"), "skills/b.md": skill("b") }],
  "leaves notes alone": [{ ".claude/skills/README.md": "# Skills", ".claude/skills/a/SKILL.md": skill("a") }],
});
