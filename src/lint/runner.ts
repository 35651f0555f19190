import type { Located } from "../catalog/layout.ts";
import { judgeNested } from "../catalog/nesting.ts";
import { readSkillFile } from "../catalog/read.ts";
import type { Scope } from "../catalog/roots.ts";
import type { Selection } from "../catalog/targets.ts";
import { compareDiagnostics, type Diagnostic } from "../skill/diagnostic.ts";
import { toDiagnostics } from "../skill/finding.ts";

/** Checks the selected skills. */
export function lint({ targets, obstacles }: Selection, { showPath }: Scope): Diagnostic[] {
  const outerTexts = new Map<string, string>();
  function textOf(outer: Located): string {
    if (!outerTexts.has(outer.real)) outerTexts.set(outer.real, readSkillFile(outer).text);
    return outerTexts.get(outer.real)!;
  }
  const diagnostics = targets.flatMap((target) => {
    const { findings, text } = readSkillFile(target);
    const judged = target.outer.length > 0 ? judgeNested(target, findings, textOf, showPath) : findings;
    return toDiagnostics(judged, target.file, text).concat(target.clash ?? []);
  });
  return diagnostics.concat(obstacles).sort(compareDiagnostics);
}
