import debugTypescript from "../../skills/debug-typescript/SKILL.md" with { type: "text" };
import gitWorkflow from "../../skills/git-workflow/SKILL.md" with { type: "text" };
import releaseProcess from "../../skills/release-process/SKILL.md" with { type: "text" };
import searchDocs from "../../skills/search-docs/SKILL.md" with { type: "text" };
import writeSkill from "../../skills/write-skill/SKILL.md" with { type: "text" };
import writeTests from "../../skills/write-tests/SKILL.md" with { type: "text" };

/** The text of each shipped skill, by name. A test holds this equal to the `skills/` folder. */
export const EMBEDDED: Readonly<Record<string, string>> = {
  "debug-typescript": debugTypescript,
  "git-workflow": gitWorkflow,
  "release-process": releaseProcess,
  "search-docs": searchDocs,
  "write-skill": writeSkill,
  "write-tests": writeTests,
};
