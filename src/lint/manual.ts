import { type CheckId, CHECKS } from "../skill/checks.ts";
import { compareText } from "../skill/diagnostic.ts";
import type { CheckDoc } from "./checks/doc.ts";
import { FILE_CHECKS } from "./checks/files.ts";
import { FRONTMATTER_CHECKS } from "./checks/frontmatter.ts";
import { IDENTITY_CHECKS } from "./checks/identity.ts";
import { PLACEMENT_CHECKS } from "./checks/placement.ts";
import type { RuleDoc } from "./rule.ts";
import { RULES } from "./rules.ts";

const CHECK_DOCS: Record<CheckId, CheckDoc> = {
  ...FILE_CHECKS,
  ...FRONTMATTER_CHECKS,
  ...IDENTITY_CHECKS,
  ...PLACEMENT_CHECKS,
};

function docOf(id: CheckId): RuleDoc {
  return { id, severity: CHECKS[id].severity, preset: "recommended", ...CHECK_DOCS[id] };
}

/** The doc of every format check and every rule, by id. */
export const MANUAL: readonly RuleDoc[] = [...(Object.keys(CHECKS) as CheckId[]).map(docOf), ...RULES]
  .sort((a, b) => compareText(a.id, b.id));
