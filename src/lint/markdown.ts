import { Lines, type Span } from "../skill/lines.ts";
import { type Block, type Env, parseBlocks, parseInline, type Token, undoEscapes } from "./markdown_parser.ts";

/** A link's or image's destination, or a reference's. The span leaves out any angle brackets. */
export interface Link extends Span {
  /** With Markdown's escapes undone. */
  target: string;
  /** It is the `src` of an `<img>` or the `href` of an `<a>`. */
  isHtml?: true;
}

/** The opening line of a code block that lacks a closing line of its own. */
export interface OpenFence {
  at: Span;
  /** The opening line of a later block, which this one swallows. */
  runsInto: string | undefined;
}

interface CodeBlock extends Span, Pick<OpenFence, "runsInto"> {
  /** It holds text, and nothing closes it. */
  isOpen: boolean;
}

const DESTINATION =
  /\](?:\(|:)[ \t]*(?:\r?\n[ \t]*)?(?:<([^<>\r\n]{1,1000})>|((?:[^\s()\\<]|\\.|\([^\s()]{0,200}\)){1,1000}))/g;
const ATTRIBUTE = /<(?:img|a)\s(?:[^<>]{0,500}?\s)?(?:src|href)=["']([^"'<>\r\n]{1,1000})(?=["'])/g;
const NOT_RELATIVE = /^(?:[a-z][\w+.-]*:|[/#?])/i;
/** It looks for the fence first and at the line's start second, which is five times faster than the other way round. */
const FENCE_LINE = /((?:```|~~~)(?<=^(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t]){0,40}...)(?:(?<=`)`*|~*))(.*)/gm;
const MARK = /\ue000(\d+)\ue001/;
const MARKED_ATTRIBUTE = /=["']\ue000(\d+)\ue001/g;

/**
 * A Markdown text. The parser is some thirty times slower than a search, so each question is first put to a search that
 * finds too much, and the parser confirms only what would become a finding.
 */
export class Markdown {
  readonly #text: string;
  readonly #start: number;
  #candidates: Link[] | undefined;
  #links: Set<Link> | undefined;
  #code: CodeBlock[] | undefined;

  /** Offsets are those of `text`, whose Markdown begins at `start`. */
  constructor(text: string, start: number) {
    this.#text = text;
    this.#start = start;
  }

  /** Everything that looks like a relative destination, in code too. {@link isLink} tells which ones are real. */
  get candidates(): Link[] {
    if (this.#candidates) return this.#candidates;
    const links: Link[] = [];
    DESTINATION.lastIndex = this.#start;
    for (let match; (match = DESTINATION.exec(this.#text));) {
      const typed = match[1] ?? match[2]!;
      const end = DESTINATION.lastIndex - (match[1] ? 1 : 0);
      if (NOT_RELATIVE.test(typed)) continue;
      links.push({
        start: end - typed.length,
        end,
        target: /[\\&]/.test(typed) ? undoEscapes(typed) : typed,
      });
    }
    ATTRIBUTE.lastIndex = this.#start;
    for (let match; (match = ATTRIBUTE.exec(this.#text));) {
      const typed = match[1]!;
      if (NOT_RELATIVE.test(typed)) continue;
      const end = ATTRIBUTE.lastIndex;
      links.push({ start: end - typed.length, end, target: typed.replaceAll("&amp;", "&"), isHtml: true });
    }
    return this.#candidates = links.sort((a, b) => a.start - b.start);
  }

  /** Whether a candidate is what a link or image leads to, outside code and comments. */
  isLink(candidate: Link): boolean {
    return (this.#links ??= this.#findLinks()).has(candidate);
  }

  /** The parser gives no offsets, so each candidate gets a number in front, and we see which come out as targets. */
  #findLinks(): Set<Link> {
    const { candidates } = this;
    const text = this.#withoutComments();
    const pieces = candidates.map(({ start }, index) =>
      `${text.slice(candidates[index - 1]?.start ?? this.#start, start)}\ue000${index}\ue001`
    );
    const env: Env = {};
    const paragraphs: string[] = [];
    parseBlocks(pieces.join("") + text.slice(candidates.at(-1)?.start ?? this.#start), env, ({ type, content }) => {
      if (type === "inline" && /[[\ue000]/.test(content)) paragraphs.push(content);
    });
    const hasReferences = Object.values(env.references ?? {}).some(({ href }) => MARK.test(href));
    const links = new Set<Link>();
    function collect(token: Token): void {
      if (token.type === "link_open" || token.type === "image") {
        const link = candidates[Number(MARK.exec(String(token.attrGet(token.type === "image" ? "src" : "href")))?.[1])];
        if (link) links.add(link);
      }
      // With HTML off, a tag outside code comes out as text.
      if (token.type !== "text" || !token.content.includes("\ue000")) return;
      for (const [, index] of token.content.matchAll(MARKED_ATTRIBUTE)) {
        const attribute = candidates[Number(index)];
        if (attribute?.isHtml) links.add(attribute);
      }
    }
    for (const content of paragraphs) {
      if (!hasReferences && !content.includes("\ue000")) continue;
      parseInline(content, env, collect);
    }
    return links;
  }

  #withoutComments(): string {
    let text = "";
    for (
      let at = this.#text.indexOf("<!--", this.#start);
      at >= 0;
      at = this.#text.indexOf("<!--", Math.max(at + 4, text.length))
    ) {
      if (this.isInCode(at)) continue;
      const end = this.#text.indexOf("-->", at);
      if (end < 0) break;
      text += this.#text.slice(text.length, at) + this.#text.slice(at, end).replace(/[\]=]/g, " ");
    }
    return text + this.#text.slice(text.length);
  }

  /** Whether an offset lies in a code block, or between backticks on its line. */
  isInCode(offset: number): boolean {
    const blocks = this.#codeBlocks();
    let low = 0;
    for (let high = blocks.length; low < high;) {
      const middle = (low + high) >> 1;
      if (blocks[middle]!.end <= offset) low = middle + 1;
      else high = middle;
    }
    if ((blocks[low]?.start ?? Infinity) <= offset) return true;
    const near = this.#text.slice(Math.max(0, offset - 500), offset);
    return (near.slice(near.lastIndexOf("\n") + 1).match(/`+/g)?.length ?? 0) % 2 === 1;
  }

  /** The first code fence that runs into the next block's opening line, else the last one that nothing closes. */
  unclosedFence(): OpenFence | undefined {
    if (this.#fencesPairUp()) return undefined;
    const blocks = this.#codeBlocks();
    const block = blocks.find(({ runsInto }) => runsInto) ?? blocks.findLast(({ isOpen }) => isOpen);
    if (!block) return undefined;
    const line = /^[^\r\n]*/.exec(this.#text.slice(block.start, block.end))![0];
    const at = { start: block.start + line.search(/```|~~~/), end: block.start + line.trimEnd().length };
    return { at, runsInto: block.runsInto };
  }

  #fencesPairUp(): boolean {
    let open: string | undefined;
    FENCE_LINE.lastIndex = this.#start;
    for (let match; (match = FENCE_LINE.exec(this.#text));) {
      const [, fence = "", rest = ""] = match;
      if (fence[0] === "`" && rest.includes("`")) continue;
      if (open === undefined) open = fence;
      else if (fence.startsWith(open)) {
        if (rest.trim() !== "") return false;
        open = undefined;
      }
    }
    return open === undefined;
  }

  #codeBlocks(): CodeBlock[] {
    if (this.#code) return this.#code;
    const body = this.#text.slice(this.#start);
    const lines = new Lines(body);
    const blocks: CodeBlock[] = [];
    parseBlocks(body, {}, (block) => {
      const { type, map, content } = block;
      if (type !== "fence" && type !== "code_block") return;
      const [first, end] = map!;
      const contentLines = content.split("\n").length - (content === "" || content.endsWith("\n") ? 1 : 0);
      blocks.push({
        start: this.#start + lines.start(first + 1),
        end: this.#start + lines.start(end + 1),
        isOpen: type === "fence" && end - first < contentLines + 2 && content.trim() !== "",
        runsInto: type === "fence" ? openerIn(block) : undefined,
      });
    });
    return this.#code = blocks;
  }
}

/** A line in a fenced block that was meant to open another. A block of Markdown may well show one. */
function openerIn({ info, markup, content }: Block): string | undefined {
  if (/^\s*(?:markdown|mdx?)\b/i.test(info) || !content.includes(markup)) return undefined;
  const openers = content.matchAll(/^ {0,3}((?:`{3,}|~{3,}) ?[a-z][\w+#-]*)[^`\n]*$/gim);
  return Array.from(openers, ([, opener]) => opener!).find((opener) => opener.startsWith(markup));
}
