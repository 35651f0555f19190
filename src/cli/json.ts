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

const BATCH = 500;

/** A value as JSON. What `JSON.stringify` leaves for a terminal or a CI runner to act on is escaped too. */
function toJson(value: unknown): string {
  const json = JSON.stringify(value, null, os.isTerminal("stdout") ? 2 : 0);
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return json.replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, escape).replaceAll("##[", "\\u0023#[");
}

/** Prints a value as JSON. */
export function printRawJson(value: unknown): void {
  print("stdout", `${toJson(value)}\n`);
}

/**
 * Prints the JSON of what `wrap` makes of a list, which must be the last thing in it. A long list is converted and
 * printed in batches, since all at once it would take several times the memory of its text.
 */
export function printJsonList<Item>(
  items: Item[],
  convert: (item: Item) => object,
  wrap: (list: object[]) => object,
): void {
  if (items.length <= BATCH) return printRawJson(wrap(items.map(convert)));
  const frame = toJson(wrap([]));
  const inside = frame.lastIndexOf("[]") + 1;
  for (let at = 0; at < items.length; at += BATCH) {
    const batch = toJson(items.slice(at, at + BATCH).map(convert)).slice(1, -1).trimEnd();
    print("stdout", (at === 0 ? frame.slice(0, inside) : ",") + batch);
  }
  print("stdout", `${frame.slice(inside)}\n`);
}

/** Prints a command's result as its one JSON object. */
export function printJson<Result extends object>(result: Result & { diagnostics?: Diagnostic[] }): void {
  const { diagnostics, ...rest } = result;
  // An error may be that the current folder is gone.
  let show: ((file: string) => string) | undefined;
  printJsonList(
    diagnostics ?? [],
    (diagnostic) => ({ ...diagnostic, file: (show ??= pathPrinter())(diagnostic.file) }),
    (list) => ({ version: 1, ...rest, diagnostics: diagnostics && list }),
  );
}
