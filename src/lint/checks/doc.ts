import type { CheckId } from "../../skill/checks.ts";
import type { RuleDoc } from "../rule.ts";

/** What the manual says of a format check, apart from what the check itself decides. */
export type CheckDoc = Omit<RuleDoc, "id" | "severity" | "preset">;

/** The docs of some of the checks. */
export type CheckDocs = Partial<Record<CheckId, CheckDoc>>;
