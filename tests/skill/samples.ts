import { parseSkill } from "../../mod.ts";
import type { Diagnostic } from "../../mod.ts";

export const NAME = "name: tidy\n";
export const DESCRIPTION = "description: Tidies logs.\n";
export const KEYS = NAME + DESCRIPTION;

/** A skill file with this frontmatter. */
export const file = (yaml: string) => `---\n${yaml}---\n\nBody.\n`;

/** A skill file whose description is typed like this. */
export const described = (typed: string) => file(`${NAME}description: ${typed}\n`);

export const parse = (text: string) => parseSkill(text, "tidy/SKILL.md");

/** Each diagnostic as `severity rule field line:column-endLine:endColumn`. */
export function places({ diagnostics }: { diagnostics: Diagnostic[] }) {
  return diagnostics.map((d) => `${d.severity} ${d.rule} ${d.field} ${d.line}:${d.column}-${d.endLine}:${d.endColumn}`);
}

export const rules = ({ diagnostics }: { diagnostics: Diagnostic[] }) => diagnostics.map(({ rule }) => rule);

/** Applies a fix as an editor would, from its lines and columns alone. */
export function applyFix(text: string, { fix }: Diagnostic) {
  const starts = [0, ...[...text.matchAll(/\r\n?|\n/g)].map((match) => match.index + match[0].length)];
  return fix!.edits.reduceRight(
    (result, { line, column, endLine, endColumn, text }) =>
      result.slice(0, starts[line - 1]! + column - 1) + text + result.slice(starts[endLine - 1]! + endColumn - 1),
    text,
  );
}
