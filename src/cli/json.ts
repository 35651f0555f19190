import type { SkillSummary } from "../api/results.ts";
import type { Diagnostic } from "../skill/diagnostic.ts";
import { os } from "../system/os.ts";
import { print } from "../system/output.ts";
import { displayPath } from "../system/paths.ts";

/** Writes paths as the command prints them: with `/`, and relative to the current folder where they lie below it. */
export function pathPrinter(): (file: string) => string {
  const cwd = os.cwd();
  return (file) => displayPath(cwd, file);
}

/** Diagnostics with their paths as the command prints them. */
export function shownDiagnostics(diagnostics: Diagnostic[]): Diagnostic[] {
  const show = pathPrinter();
  return diagnostics.map((diagnostic) => ({ ...diagnostic, file: show(diagnostic.file) }));
}

/** Skills with their paths as the command prints them. */
export function shownSkills<Skill extends SkillSummary>(skills: Skill[]): Skill[] {
  const show = pathPrinter();
  return skills.map((skill) => {
    const { file, dir, overrides } = skill;
    return { ...skill, file: show(file), dir: dir && show(dir), overrides: overrides && show(overrides) };
  });
}

/** Prints a value as JSON. What `JSON.stringify` leaves for a terminal or a CI runner to act on is escaped too. */
export function printRawJson(value: unknown): void {
  const json = JSON.stringify(value, null, os.isTerminal("stdout") ? 2 : 0);
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  print("stdout", `${json.replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#\[)/g, escape)}\n`);
}

/** Prints a command's result as its one JSON object. */
export function printJson<Result extends object>(result: Result & { diagnostics?: Diagnostic[] }): void {
  printRawJson({ version: 1, ...result, diagnostics: result.diagnostics && shownDiagnostics(result.diagnostics) });
}
