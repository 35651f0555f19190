import { MarkdownIt } from "../deps/markdown.ts";

type Parser = InstanceType<typeof MarkdownIt>;

/** A piece of a paragraph. */
export type Token = ReturnType<Parser["parse"]>[number];
/** A block, or the start or end of one that holds others. */
export type Block = Pick<Token, "type" | "map" | "content" | "markup" | "info">;
/** What a parse of blocks leaves for the parse of their text: the references. */
export type Env = Parameters<Parser["parse"]>[1];

let sharedBlock: Parser | undefined;
let sharedInline: Parser | undefined;

/**
 * HTML is off, because authors wrap Markdown in tags such as `<example>`, and CommonMark would then read half of a code
 * block as HTML and the other half as prose.
 */
function makeParser(options: { maxNesting?: number } = {}): Parser {
  return Object.assign(new MarkdownIt({ html: false, ...options }), { normalizeLink: (url: string) => url });
}

/** Its blocks are plain objects, since building the library's own tokens takes over half of a parse. */
function blockParser(): Parser {
  if (sharedBlock) return sharedBlock;
  sharedBlock = makeParser();
  sharedBlock.block.State = class extends sharedBlock.block.State {
    override push(type: string, _tag: string, nesting: number): Token {
      const block: Block = { type, map: null, content: "", markup: "", info: "" };
      this.level += nesting;
      this.tokens.push(block as Token);
      return block as Token;
    }
  };
  return sharedBlock;
}

/** It leaves out what has no say in what is a link. Each level of nesting costs one more pass over a row of brackets. */
function inlineParser(): Parser {
  if (sharedInline) return sharedInline;
  sharedInline = makeParser({ maxNesting: 8 });
  sharedInline.inline.ruler.enableOnly(["text", "escape", "backticks", "link", "image", "autolink"]);
  sharedInline.inline.ruler2.enableOnly([]);
  return sharedInline;
}

/** Visits a text's blocks in order. */
export function parseBlocks(text: string, env: Env, visit: (block: Block) => void): void {
  const parser = blockParser();
  eachToken((tokens) => parser.block.parse(text.replace(/\r\n?/g, "\n"), parser, env, tokens), visit);
}

/** Visits the pieces of one block's content in order. */
export function parseInline(content: string, env: Env, visit: (token: Token) => void): void {
  const parser = inlineParser();
  eachToken((tokens) => parser.inline.parse(content, parser, env, tokens), visit);
}

/** A text with Markdown's escapes undone. */
export function undoEscapes(text: string): string {
  return blockParser().utils.unescapeAll(text);
}

/**
 * Hands a parse a list that keeps nothing, since the tokens of a 2 MiB table fill most of a gigabyte. The parser fills
 * a token in after adding it, so each is visited when the next one comes.
 */
function eachToken(parse: (tokens: Token[]) => void, visit: (token: Token) => void): void {
  let last: Token | undefined;
  const tokens: Token[] = [];
  tokens.push = (token: Token): number => {
    if (last) visit(last);
    last = token;
    return 0;
  };
  parse(tokens);
  if (last) visit(last);
}
