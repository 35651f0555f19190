import { linesOf, type Span, trimBlanks } from "./lines.ts";

/** A top-level key and the lines under it, as they look to the eye. This needs no valid YAML. */
export interface RawEntry extends Span {
  key: string;
  /** What follows the colon, without the blank space around it or the comment lines after it. */
  value: Span;
  /** Whether the value starts on the key's own line. */
  isInline: boolean;
}

const KEY_LINE = /^([\w$\u00a1-\u2fff\u3001-\uffff][^\s:]*|<<|"[^"]*"|'[^']*')[ \t]*:(?=[ \t]|$)/;

/** Whether a line starts a top-level entry. */
export function isKeyLine(line: string): boolean {
  return KEY_LINE.test(line);
}

/** Cuts the frontmatter that lies `within` a text into its top-level entries. */
export function splitEntries(text: string, within?: Span): RawEntry[] {
  const entries: RawEntry[] = [];
  for (const line of linesOf(text, within)) {
    const keyed = KEY_LINE.exec(line.text);
    const skipped = keyed?.[0].length ?? 0;
    if (keyed) {
      const end = line.start + skipped;
      const key = keyed[1]!.replace(/^["']|["']$/g, "");
      entries.push({ key, start: line.start, end, value: { start: end, end }, isInline: false });
    }
    const entry = entries.at(-1);
    const content = trimBlanks(line.text.slice(skipped));
    if (!entry || content === "") continue;
    // A value may wrap just before "#42", which is no comment to its author.
    if (content.startsWith("#") && !(entry.isInline && /^ +#[^\s#]/.test(line.text))) continue;
    const start = line.start + line.text.indexOf(content, skipped);
    if (entry.value.start === entry.value.end) {
      entry.value.start = start;
      entry.isInline = keyed !== null;
    }
    entry.end = entry.value.end = start + content.length;
  }
  return entries;
}
