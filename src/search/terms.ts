import { isUnspaced, type Words } from "./words.ts";

/**
 * A skill as a search sees it: its fields' lengths in words, then two numbers for each term. One is the term's hash,
 * and the other its counts: in the name (top byte), the description (next byte) and the body (the rest).
 */
export type Terms = Uint32Array;

/** How many numbers of {@link Terms} come before the first term. */
export const LENGTHS = 3;

/** A term is a word, two neighbouring words, or a fragment: a word's start, or one character of an unspaced script. */
export type TermKind = "word" | "pair" | "fragment";

/** Short enough to join `photo` with `photograph`, which no stemmer does. */
const FRAGMENT_LENGTH = 4;

/** "Do not use for X", "For X, see Y": a description's words for what the skill is not about. */
const DISCLAIMER =
  /(?:\b(?:do not|don't|never|not) (?:use|trigger|invoke|for|when)\b|(?<=[.;] )For [^.]{1,200}?, (?:see|use)\b)(?:[^.]|\.(?!\s))*/gi;

/** FNV-1a. Terms are kept as hashes, so that the cache needs no dictionary; two in a million terms collide. */
function hash(text: string, seed: number): number {
  for (let index = 0; index < text.length; index++) seed = Math.imul(seed ^ text.charCodeAt(index), 0x01000193);
  return seed;
}

/** Calls `visit` with each term of some words. */
export function eachTerm(words: string[], withFragments: boolean, visit: (term: number, kind: TermKind) => void): void {
  let previous: number | undefined;
  for (const word of words) {
    const term = hash(word, 0x811c9dc5);
    visit(term, "word");
    if (previous !== undefined) visit(hash(word, hash(" ", previous)), "pair");
    previous = term;
    if (!withFragments) continue;
    if (isUnspaced(word)) { for (const char of word) visit(hash(char, 1), "fragment"); }
    else if (word.length >= FRAGMENT_LENGTH) visit(hash(word.slice(0, FRAGMENT_LENGTH), 1), "fragment");
  }
}

/** The terms of a skill. */
export function termsOf(words: Words, name: string, description: string, body: string): Terms {
  const fields = [words.of(name), words.of(description.replace(DISCLAIMER, " ")), words.of(body)];
  const counts = new Map<number, number>();
  const pairsMetOnce = new Set<number>();
  fields.forEach((field, index) => {
    const [shift, most] = ([[24, 0x3f], [16, 0xff], [0, 0xffff]] as const)[index]!;
    eachTerm(field, shift > 0, (term, kind) => {
      const known = counts.get(term);
      // Most of a body's pairs are chance, and keeping those would triple the index.
      const isNewPair = known === undefined && kind === "pair" && shift === 0;
      if (isNewPair && pairsMetOnce.size < pairsMetOnce.add(term).size) return;
      if (((known ?? 0) >>> shift & most) < most) counts.set(term, (known ?? 0) + (isNewPair ? 2 : 1 << shift));
    });
  });
  const terms = new Uint32Array(LENGTHS + 2 * counts.size);
  terms.set(fields.map(({ length }) => length));
  let at = LENGTHS;
  for (const [term, count] of counts) {
    terms[at++] = term;
    terms[at++] = count;
  }
  return terms;
}
