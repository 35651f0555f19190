import { createHash } from "node:crypto";

/** Choices that a seed decides, the same on every machine. */
export class Random {
  readonly #seed: number;
  #draws = 0;

  constructor(seed: number) {
    this.#seed = seed;
  }

  #next(): number {
    return createHash("sha256").update(`${this.#seed}:${this.#draws++}`).digest().readUInt32BE() / 2 ** 32;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.#next() * items.length)]!;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    return items.map((item) => ({ item, key: this.#next() })).sort((a, b) => a.key - b.key).map(({ item }) => item);
  }

  text(length: number, alphabet: string = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"): string {
    return Array.from({ length }, () => this.pick([...alphabet])).join("");
  }
}
