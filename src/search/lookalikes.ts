/** Chinese and Japanese have no spaces, so each pair of neighbouring characters counts as a word. */
const WORD = /[\u3040-\u30ff\u3400-\u9fff](?=([\u3040-\u30ff\u3400-\u9fff]))|[a-z\d\u00c0-\u1fff\uac00-\ud7af]+/g;

function wordsOf(text: string): Set<string> {
  const words = Array.from(text.toLowerCase().matchAll(WORD), ([word, next = ""]) => word + next);
  return new Set(words.filter((word) => !/^(?:a|an|the)$/.test(word)));
}

/** Finds, among many texts, one that shares most of its words with a given text, without comparing with them all. */
export class Lookalikes<Item> {
  readonly #holders = new Map<string, { item: Item; words: Set<string> }[]>();

  constructor(items: Iterable<Item>, textOf: (item: Item) => string) {
    for (const item of items) {
      const held = { item, words: wordsOf(textOf(item)) };
      for (const word of held.words) {
        if (!this.#holders.has(word)) this.#holders.set(word, []);
        this.#holders.get(word)!.push(held);
      }
    }
  }

  /** An item that `counts`, for which the shared words are at least `share` of all the words of both. */
  find(text: string, share: number, counts: (item: Item) => boolean): Item | undefined {
    const words = [...wordsOf(text)];
    const lists = words.map((word) => this.#holders.get(word) ?? []).sort((a, b) => a.length - b.length);
    // A lookalike lacks few of our words, so it must have at least one of the rarest few.
    for (const list of lists.slice(0, Math.floor(words.length * (1 - share) + 1e-9) + 1)) {
      for (const { item, words: theirs } of list) {
        const shared = words.filter((word) => theirs.has(word)).length;
        if (shared >= share * (words.length + theirs.size - shared) && counts(item)) return item;
      }
    }
  }
}
