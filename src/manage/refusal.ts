import type { Diagnostic } from "../skill/diagnostic.ts";
import type { Outcome, Refusal, Refused } from "./results.ts";

/** A result that says why something was not done. */
export function refuse(reason: Refusal, detail: string, diagnostics: Diagnostic[] = []): Refused {
  return { ok: false, reason, detail, diagnostics };
}

/** The same for one skill among several. */
export function refusedSkill(name: string, reason: Refusal, detail: string): Outcome {
  return { name, status: "refused", reason, detail };
}
