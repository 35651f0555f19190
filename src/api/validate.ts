import type { Scope } from "../catalog/roots.ts";
import { selectTargets } from "../catalog/targets.ts";
import { lint } from "../lint/runner.ts";
import { texts } from "./arguments.ts";
import type { ValidateOptions } from "./options.ts";
import type { ValidateResult } from "./results.ts";
import { resolveScope } from "./scope.ts";

/** {@link validate}, with the folders that were walked. */
export async function runValidation(
  options: ValidateOptions,
  showPath?: Scope["showPath"],
): Promise<ValidateResult & { walked: string[] }> {
  const scope = await resolveScope(options, showPath);
  const paths = texts("paths", options.paths ?? []);
  const selection = await selectTargets(scope, { paths, rootsOnly: options.roots !== undefined && !options.all });
  return { checked: selection.targets.length, diagnostics: lint(selection, scope), walked: selection.walked };
}

/**
 * Checks skills, and says of each fault where it is and what was expected. A skill's findings never depend on the path
 * that reached it. It throws a {@link SkillsError} for a path that does not exist.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { validate } from "@skills-toolkit/skills";
 *
 * const { checked, diagnostics } = await validate({ paths: ["skills/write-tests/SKILL.md"] });
 * assert.equal(checked, 1);
 * assert.deepEqual(diagnostics.filter(({ severity }) => severity === "error"), []);
 * ```
 */
export async function validate(options: ValidateOptions = {}): Promise<ValidateResult> {
  const { checked, diagnostics } = await runValidation(options);
  return { checked, diagnostics };
}
