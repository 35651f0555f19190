import {
  constructFromEvents,
  CORE_SCHEMA,
  defineScalarTag,
  type Event,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type Schema,
  YAMLException,
} from "../deps/yaml.ts";
import { LIMITS } from "./limits.ts";
import { lineAt, type Span } from "./lines.ts";

/** A top-level key and its value, with their places. */
export interface Field {
  key: string;
  keyAt: Span;
  /** Includes any quotes. An empty value lies at the end of its key's line. */
  valueAt: Span;
  style: "plain" | "quoted" | "block" | "collection" | "alias";
  /** An `&anchor` before the value, without its `&`. */
  anchor?: Span;
}

/** Why a text could not be read. `at` is an offset. */
export type YamlFailure =
  | { ok: false; kind: "syntax" | "duplicate"; reason: string; at: number }
  | { ok: false; kind: "depth"; at: number }
  | { ok: false; kind: "expansion"; at: number };

/** A YAML text's value. It has `fields` if it is a map. */
export type YamlResult = { ok: true; value: unknown; fields: Field[] } | YamlFailure;

/** YAML 1.2's core schema, with the standard's other scalar tags (`!!timestamp`, `!!binary`) kept as text. */
const SCHEMA: Schema = CORE_SCHEMA.withTags(
  defineScalarTag("tag:yaml.org,2002:", { matchByTagPrefix: true, resolve: (text) => text, identify: () => false }),
);

const TABS_IN_FLOW = /(?<=[[{,])[ \t]+|(?<=:)[ \t]+(?=[[{])/g;

/** Reads YAML strictly and within the limits. Every offset in the result is moved by `base`. */
export function parseYaml(source: string, base: number = 0): YamlResult {
  try {
    const events = parseEvents(source, {});
    const excess = findExcess(events, source);
    if (excess) return { ...excess, at: base + excess.at };
    const documents = constructFromEvents(events, { source, schema: SCHEMA });
    if (documents.slice(1).some((document) => document !== null)) {
      const at = base + Math.max(0, source.search(/^(?:---|\.\.\.)(?!\S)/m));
      return { ok: false, kind: "syntax", reason: "a second document starts here", at };
    }
    return { ok: true, value: documents[0] ?? null, fields: topLevelFields(events, source, base) };
  } catch (error) {
    const at = base + Math.min(error instanceof YAMLException ? error.mark?.position ?? 0 : 0, source.length);
    const reason = error instanceof YAMLException ? error.reason : String(error);
    // The library takes a tab beside brackets for indentation, which it is not. A space keeps every offset.
    const spaced = reason === "deficient indentation"
      ? source.replace(TABS_IN_FLOW, (tabs) => " ".repeat(tabs.length))
      : source;
    if (spaced !== source) return parseYaml(spaced, base);
    if (reason.includes("maxDepth")) return { ok: false, kind: "depth", at };
    return { ok: false, kind: reason.includes("duplicated mapping key") ? "duplicate" : "syntax", reason, at };
  }
}

/** Measures the document as its aliases would expand it, since the library shares the nodes and so never minds. */
function findExcess(events: Event[], source: string): YamlFailure | undefined {
  type Extent = { size: number; height: number };
  const anchors = new Map<string, Extent>();
  const open: (Extent & { anchor?: string })[] = [];
  let expansion = 0;
  for (const event of events) {
    let anchor = "anchorStart" in event && event.anchorStart >= 0
      ? source.slice(event.anchorStart, event.anchorEnd)
      : undefined;
    let extent: Extent;
    if (event.type === EVENT_ID.SCALAR) {
      extent = { size: event.valueEnd - event.valueStart + 1, height: 0 };
    } else if (event.type === EVENT_ID.ALIAS) {
      extent = anchors.get(anchor!) ?? { size: 0, height: 0 };
      anchor = undefined;
      expansion += extent.size;
      if (expansion > LIMITS.frontmatterBytes) return { ok: false, kind: "expansion", at: event.anchorStart - 1 };
      if (open.length - 1 + extent.height > LIMITS.yamlDepth) {
        return { ok: false, kind: "depth", at: event.anchorStart };
      }
    } else if (event.type === EVENT_ID.POP) {
      const closed = open.pop()!;
      extent = { size: closed.size + 1, height: closed.height + 1 };
      anchor = closed.anchor;
    } else {
      if ("start" in event && open.length > LIMITS.yamlDepth) return { ok: false, kind: "depth", at: event.start };
      // An alias inside its own anchor expands without end.
      if (anchor !== undefined) anchors.set(anchor, { size: Infinity, height: 0 });
      open.push({ size: 0, height: 0, anchor });
      continue;
    }
    if (anchor !== undefined) anchors.set(anchor, extent);
    const parent = open.at(-1);
    if (parent) {
      parent.size += extent.size;
      parent.height = Math.max(parent.height, extent.height);
    }
  }
}

function topLevelFields(events: Event[], source: string, base: number): Field[] {
  const fields: Field[] = [];
  if (events[1]?.type !== EVENT_ID.MAPPING) return fields;
  const moved = ({ start, end }: Span): Span => ({ start: base + start, end: base + end });
  for (let index = 2; events[index]!.type !== EVENT_ID.POP;) {
    const key = events[index]!;
    const value = events[index = skipNode(events, index)]!;
    index = skipNode(events, index);
    if (key.type !== EVENT_ID.SCALAR || key.valueStart < 0) continue;
    const keyAt = { start: key.valueStart, end: key.valueEnd };
    const { style, at } = describeValue(value, source, keyAt, startOf(events[index]!, source));
    const field: Field = { key: getScalarValue(source, key), keyAt: moved(keyAt), valueAt: moved(at), style };
    if (value.type === EVENT_ID.SCALAR && value.anchorStart >= 0) {
      field.anchor = moved({ start: value.anchorStart, end: value.anchorEnd });
    }
    fields.push(field);
  }
  return fields;
}

/** The index of the first event after the node that starts at `index`. */
export function skipNode(events: Event[], index: number): number {
  let depth = 0;
  do {
    const { type } = events[index++]!;
    if (type === EVENT_ID.POP) depth--;
    else if (type === EVENT_ID.MAPPING || type === EVENT_ID.SEQUENCE) depth++;
  } while (depth > 0);
  return index;
}

function startOf(event: Event, source: string): number {
  const start = "start" in event ? event.start : "valueStart" in event ? event.valueStart : -1;
  return start < 0 ? source.length : start;
}

function describeValue(value: Event, source: string, keyAt: Span, next: number): { style: Field["style"]; at: Span } {
  // The keys of a map in braces may all share one line, which must not be read again for each of them.
  const lineEnd = (from: number): number => from + lineAt(source.slice(from, next), 0).end;
  if (value.type === EVENT_ID.ALIAS) {
    return { style: "alias", at: { start: value.anchorStart - 1, end: value.anchorEnd } };
  }
  if (value.type !== EVENT_ID.SCALAR) {
    const start = "start" in value ? value.start : keyAt.end;
    return { style: "collection", at: { start, end: lineEnd(start) } };
  }
  const { valueStart: start, valueEnd: end, style } = value;
  if (start < 0) {
    const end = lineEnd(keyAt.end);
    return { style: "plain", at: { start: end, end } };
  }
  if (style === SCALAR_STYLE.PLAIN) return { style: "plain", at: { start, end } };
  if (style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED) {
    return { style: "quoted", at: { start: start - 1, end: end + 1 } };
  }
  const block = source.slice(start, end);
  const first = start + block.length - block.trimStart().length;
  return { style: "block", at: { start: first, end: first + block.trim().length } };
}
