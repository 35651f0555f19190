import { readCache, writeCache } from "../system/cache.ts";
import { SkillsError } from "../system/errors.ts";

/** Counts the tokens in a text, for a model whose tokenizer is not `o200k_base`. */
export type CountTokens = (text: string) => number | Promise<number>;

/** Counts tokens. */
export interface Counter {
  name: "o200k_base" | "custom";
  /** Whether the counts of an index's parts are known to add up to the count of the whole. */
  isAdditive: boolean;
  count(texts: string[]): Promise<number[]>;
}

const PLAIN_TEXT = { disallowedSpecial: new Set<string>() };

/** The tokens of one text in `o200k_base`, uncached. */
export async function countExactly(text: string): Promise<number> {
  return (await import("../deps/tokenizer.ts")).countTokens(text, PLAIN_TEXT);
}

/** Counts in `o200k_base`. The tokenizer takes ten times as long to load as Deno does, so counts are kept by content. */
export function cachedCounter(cacheKey: string): Counter {
  const key = `tokens o200k_base\n${cacheKey}`;
  let saved: Promise<Map<string, number>> | undefined;
  return {
    name: "o200k_base",
    isAdditive: true,
    async count(texts: string[]): Promise<number[]> {
      const counts = await (saved ??= readCache<[string, number][]>(key).then((pairs) => new Map(pairs)));
      const known = texts.map((text) => counts.get(text));
      if (!known.includes(undefined)) return known as number[];

      const { countTokens } = await import("../deps/tokenizer.ts");
      const result = texts.map((text, index) => known[index] ?? countTokens(text, PLAIN_TEXT));
      // Old texts stay for a while, since branches and instructions come back.
      if (counts.size > 4 * texts.length + 200) counts.clear();
      texts.forEach((text, index) => counts.set(text, result[index]!));
      await writeCache(key, [...counts]);
      return result;
    },
  };
}

/** Counts with the caller's function. */
export function customCounter(countTokens: CountTokens): Counter {
  return {
    name: "custom",
    isAdditive: false,
    async count(texts: string[]): Promise<number[]> {
      const counts: number[] = [];
      for (const text of texts) {
        const count = text === "" ? 0 : await countTokens(text);
        if (!Number.isFinite(count) || count < 0) {
          throw new SkillsError("usage", `countTokens gave ${count}, expected a number of 0 or more`);
        }
        counts.push(count);
      }
      return counts;
    },
  };
}
