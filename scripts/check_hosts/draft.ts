import { Buffer } from "node:buffer";
import type { Random } from "../check_lint/random.ts";

/** A skill file in the parts that a mutation changes. */
export interface Draft {
  /** What the author means. */
  name: string;
  description: string;
  /** The text of the frontmatter's entries, in the order written; an empty one is left out. */
  above: string[];
  nameEntry: string;
  descriptionEntry: string;
  below: string[];
  open: string;
  close: string;
  body: string;
  /** Changes to the whole text, made last. */
  edits: ((text: string) => string)[];
  encode: (text: string) => Buffer;
}

/** Changes a draft in one way. Each has variants, which `random` chooses among. */
export type Mutation = (draft: Draft, random: Random) => unknown;

export function render(draft: Draft): Buffer {
  const { open, above, nameEntry, descriptionEntry, below, close, body } = draft;
  const head = [open, ...above, nameEntry, descriptionEntry, ...below, close].filter((part) => part !== "").join("\n");
  return draft.encode(draft.edits.reduce((text, edit) => edit(text), `${head}\n${body}`));
}

export function utf8(text: string): Buffer {
  return Buffer.from(text);
}
