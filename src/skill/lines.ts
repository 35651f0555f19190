import type { Range } from "./diagnostic.ts";

/** A stretch of a text, as offsets. The end is excluded. */
export interface Span {
  start: number;
  end: number;
}

/** The line that holds an offset, without its line break. */
export function lineAt(text: string, offset: number): Span {
  let start = offset;
  let end = offset;
  while (start > 0 && !isBreak(text.charCodeAt(start - 1))) start--;
  while (end < text.length && !isBreak(text.charCodeAt(end))) end++;
  return { start, end };
}

/** A line, without its line break. */
export interface Line extends Span {
  text: string;
}

/** The lines that start within a span of a text. */
export function* linesOf(text: string, within: Span = { start: 0, end: text.length }): Generator<Line> {
  for (let start = within.start; start < within.end;) {
    const { end } = lineAt(text, start);
    yield { start, end, text: text.slice(start, end) };
    start = end + (text.startsWith("\r\n", end) ? 2 : 1);
  }
}

/** A line without the spaces and tabs around it. To YAML, unlike `trim`, a no-break space is text. */
export function trimBlanks(line: string): string {
  let end = line.length;
  while (line[end - 1] === " " || line[end - 1] === "\t") end--;
  return line.slice(0, end).replace(/^[ \t]+/, "");
}

function isBreak(code: number): boolean {
  return code === 10 || code === 13;
}

/** Converts between a text's offsets and its lines and columns. It reads no further than it is asked about. */
export class Lines {
  readonly #text: string;
  readonly #starts: number[] = [0];
  readonly #breaks = /\r\n?|\n/g;
  #isComplete = false;

  constructor(text: string) {
    this.#text = text;
  }

  /** The lines and columns of a span. */
  range({ start, end }: Span): Range {
    const line = this.lineOf(start);
    const endLine = this.lineOf(end);
    return { line, column: start - this.start(line) + 1, endLine, endColumn: end - this.start(endLine) + 1 };
  }

  /** The line, from 1, that holds an offset. */
  lineOf(offset: number): number {
    while (this.#starts.at(-1)! <= offset && this.#advance());
    let low = 0;
    let high = this.#starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.#starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return low + 1;
  }

  /** The offset at which a line starts, or the text's end if there is no such line. */
  start(line: number): number {
    while (this.#starts.length < line && this.#advance());
    return this.#starts[line - 1] ?? this.#text.length;
  }

  #advance(): boolean {
    this.#isComplete ||= !this.#breaks.test(this.#text);
    if (!this.#isComplete) this.#starts.push(this.#breaks.lastIndex);
    return !this.#isComplete;
  }
}
