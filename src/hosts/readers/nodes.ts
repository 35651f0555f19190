import { COLLECTION_STYLE, type Event, EVENT_ID, getScalarValue, SCALAR_STYLE } from "../../deps/yaml.ts";
import type { Span } from "../../skill/lines.ts";

/** A YAML node before any schema has given it a type. An alias is the very node that it names. */
export type Node = Span & { tag?: string; anchor?: string; inFlow: boolean } & (Scalar | Collection);

interface Scalar {
  kind: "plain" | "quoted" | "block";
  text: string;
}

interface Collection {
  kind: "list" | "map";
  /** A map's keys and values take turns. */
  items: Node[];
}

/** The documents of a text, and each of their nodes once, in the order of the text. */
export interface Tree {
  roots: Node[];
  nodes: Node[];
  /** The offset of the first alias that names no anchor. */
  strayAlias?: number;
}

/** Gathers the parser's events into nodes. */
export function buildTree(events: Event[], source: string): Tree {
  const tree: Tree = { roots: [], nodes: [] };
  const anchors = new Map<string, Node>();
  const open: { items: Node[]; inFlow: boolean }[] = [];
  const part = (start: number, end: number): string | undefined => start < 0 ? undefined : source.slice(start, end);
  for (const event of events) {
    if (event.type === EVENT_ID.DOCUMENT) open.push({ items: tree.roots, inFlow: false });
    else if (event.type === EVENT_ID.POP) open.pop();
    else if (event.type === EVENT_ID.ALIAS) {
      const node = anchors.get(part(event.anchorStart, event.anchorEnd)!);
      if (!node) return { ...tree, strayAlias: event.anchorStart };
      open.at(-1)!.items.push(node);
    } else {
      const { items, inFlow } = open.at(-1)!;
      const tag = part(event.tagStart, event.tagEnd);
      const anchor = part(event.anchorStart, event.anchorEnd);
      let node: Node;
      if (event.type === EVENT_ID.SCALAR) {
        const { style, valueStart, valueEnd } = event;
        const isQuoted = style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED;
        const kind = style === SCALAR_STYLE.PLAIN ? "plain" : isQuoted ? "quoted" : "block";
        const start = valueStart < 0 ? tree.nodes.at(-1)?.end ?? 0 : valueStart;
        const text = valueStart < 0 ? "" : getScalarValue(source, event);
        node = { kind, text, start, end: Math.max(start, valueEnd), tag, anchor, inFlow };
      } else {
        const kind = event.type === EVENT_ID.MAPPING ? "map" : "list";
        const isFlow = inFlow || event.style === COLLECTION_STYLE.FLOW;
        node = { kind, items: [], start: event.start, end: event.start, tag, anchor, inFlow: isFlow };
        open.push(node);
      }
      if (anchor !== undefined) anchors.set(anchor, node);
      items.push(node);
      tree.nodes.push(node);
    }
  }
  return tree;
}

/** The keys and values of a map. Any other node has none. */
export function pairsOf(node: Node | undefined): [key: Node, value: Node][] {
  const items = node?.kind === "map" ? node.items : [];
  return items.flatMap((key, index): [Node, Node][] => index % 2 ? [] : [[key, items[index + 1]!]]);
}

/** The characters of a scalar, whatever type they would be given. */
export function textOf(node: Node | undefined): string | undefined {
  return node && "text" in node ? node.text : undefined;
}

/** The value of a key in a map. */
export function valueOf(map: Node | undefined, key: string): Node | undefined {
  return pairsOf(map).find(([each]) => textOf(each) === key)?.[1];
}

/** The first key of a map that repeats an earlier one, among those that `counts`. */
export function repeatedKey(map: Node | undefined, counts: (key: string) => boolean = () => true): Node | undefined {
  const seen = new Set<string>();
  for (const [key] of pairsOf(map)) {
    const text = textOf(key);
    if (text === undefined || !counts(text)) continue;
    if (seen.has(text)) return key;
    seen.add(text);
  }
}
