/**
 * Adds and removes members of JSON text, each the other's inverse. The parser's own `modify` lays a member's neighbours
 * out anew and takes their comments with it, so it could not give a file back as it was.
 *
 * @module
 */
import type { JsonNode } from "../../deps/jsonc.ts";

const COMMENT_OR_COMMA = /\/\/.*|\/\*[^]*?\*\/|,/g;

function endOf({ offset, length }: JsonNode): number {
  return offset + length;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))![0];
}

/** Adds a value at the end of a list, or under `key` at the end of an object, laid out like the text around it. */
export function append(text: string, parent: JsonNode, value: unknown, key?: string): string {
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const isInline = last !== undefined && !text.slice(parent.offset, close).includes("\n");
  const unit = isInline ? "" : /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const member = (key === undefined ? "" : `${JSON.stringify(key)}:${isInline ? "" : " "}`) +
    JSON.stringify(value, null, unit);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const outer = indentAt(text, parent.offset);
  const indent = last && text.slice(parent.offset, last.offset).includes("\n")
    ? indentAt(text, last.offset)
    : outer + unit;
  const lines = isInline ? member : `\n${member}`.replaceAll("\n", newline + indent);
  if (last) return `${text.slice(0, endOf(last))},${text.slice(endOf(last), at)}${lines}${text.slice(at)}`;
  return text.slice(0, at) + lines + (text.slice(at, close).includes("\n") ? "" : newline + outer) + text.slice(at);
}

/** Removes a list's item or an object's property, with its comma. Comments around it stay. */
export function remove(text: string, member: JsonNode): string {
  const parent = member.parent!;
  const siblings = parent.children!;
  const index = siblings.indexOf(member);
  const [previous, next] = [siblings[index - 1], siblings[index + 1]];
  const [from, to] = [previous ? endOf(previous) : parent.offset + 1, next?.offset ?? endOf(parent) - 1];
  const withoutComma = (gap: string): string => gap.replace(COMMENT_OR_COMMA, (found) => found === "," ? "" : found);
  let [before, after] = [text.slice(from, member.offset), text.slice(endOf(member), to)];
  if (next) after = withoutComma(after);
  else before = withoutComma(before);
  // A line comment needs its line's end.
  const gap = (before.includes("//") && !/^[ \t]*\r?\n/.test(after) ? before : before.trimEnd()) + after;
  return text.slice(0, from) + (siblings.length === 1 && gap.trim() === "" ? "" : gap) + text.slice(to);
}

/** Puts another value in a node's place. */
export function replace(text: string, node: JsonNode, value: unknown): string {
  return text.slice(0, node.offset) + JSON.stringify(value) + text.slice(endOf(node));
}
