import type { Span } from "./lines.ts";

/** A top-level key and the lines under it, as they look to the eye. This needs no valid YAML. */
export interface RawEntry extends Span {
  key: string;
  /** What follows the colon, without the blank space around it or the comment lines after it. */
  value: Span;
  /** Whether the value starts on the key's own line. */
  isInline: boolean;
}

const KEY_LINE = /^([\w\u00a1-\uffff][\w\u00a1-\uffff.-]*|"[^"\r\n]*"|'[^'\r\n]*')[ \t]*:(?=[ \t\r\n]|$)/;
const LINE = /([^\r\n]*)(?:\r\n?|\n|$)/g;

/** Cuts frontmatter into its top-level entries. */
export function splitEntries(source: string): RawEntry[] {
  const entries: RawEntry[] = [];
  for (const { 1: line = "", index } of source.matchAll(LINE)) {
    const keyed = KEY_LINE.exec(line);
    const skipped = keyed?.[0].length ?? 0;
    if (keyed) {
      const end = index + skipped;
      const key = keyed[1]!.replace(/^["']|["']$/g, "");
      entries.push({ key, start: index, end, value: { start: end, end }, isInline: false });
    }
    const entry = entries.at(-1);
    const content = line.slice(skipped).trim();
    if (!entry || content === "" || content.startsWith("#")) continue;
    const start = index + line.indexOf(content, skipped);
    if (entry.value.start === entry.value.end) {
      entry.value.start = start;
      entry.isInline = keyed !== null;
    }
    entry.end = entry.value.end = start + content.length;
  }
  return entries;
}
