import { trimBlanks } from "./lines.ts";

/** Characters that YAML allows only as escapes, and those that some parsers take for line breaks. */
// deno-lint-ignore no-control-regex
export const UNPRINTABLE = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff\ud800-\udfff]/gu;

/** Wraps a plain value in double quotes as it stands. Its line breaks fold the same way inside them. */
export function quoteInPlace(typed: string): string {
  const escaped = typed.replace(/["\\]/g, "\\$&");
  return `"${escaped.replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`)}"`;
}

/** The text that a plain value means: one line break is a space, and each further one is a line break. */
export function foldPlain(typed: string): string {
  const lines = typed.split(/\r\n?|\n/).map(trimBlanks);
  return lines.join("\n").replace(/\n+/g, (breaks) => breaks.slice(1) || " ");
}
