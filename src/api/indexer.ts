import type { Listing } from "../catalog/layers.ts";
import { FORMATS, type IndexFormat } from "../prompt/formats.ts";
import { buildIndex, type BuiltIndex } from "../prompt/index.ts";
import { byRecency } from "../prompt/ranking.ts";
import { cachedCounter, type Counter, customCounter } from "../prompt/tokens.ts";
import type { Diagnostic } from "../skill/diagnostic.ts";
import type { HistoryRecord } from "../usage/records.ts";
import type { Usage } from "../usage/usage.ts";
import { oneOf, text, wholeNumber } from "./arguments.ts";
import { defaultInstruction } from "./instruction.ts";
import type { IndexOptions } from "./options.ts";
import type { IndexResult } from "./results.ts";
import { listingDiagnostics, type Session } from "./session.ts";

const DEFAULT_BUDGET = 4000;

/** An index whose tokens are counted only on demand. */
export type LazyIndex = Omit<IndexResult, "tokens"> & Pick<BuiltIndex, "tokens">;

/** Makes the indexes of one session, and keeps its token counts between them. */
export class Indexer {
  readonly #session: Session;
  readonly #counters = new Map<IndexFormat, Counter>();

  constructor(session: Session) {
    this.#session = session;
  }

  async index(listing: Listing, options: IndexOptions): Promise<LazyIndex> {
    const budget = wholeNumber("the budget", options.budget ?? this.#session.scope.config.budget ?? DEFAULT_BUDGET);
    const format = oneOf("the format", options.format ?? "markdown", Object.keys(FORMATS) as IndexFormat[]);
    const order = oneOf("the order", options.order ?? "recent", ["recent", "name"] as const);
    const instruction = text("the instruction", options.instruction ?? defaultInstruction(this.#session.options))
      .trim();
    const counter = options.countTokens ? customCounter(options.countTokens) : this.#counter(format);

    const offered = [...listing.skills.values()].filter(({ head }) => head.modelInvocable);
    const { usage, diagnostics } = this.#noteNewcomers(offered.map(({ head }) => head.name));
    const skills = offered.map(({ head: { name, description }, file, root: { layer } }) => (
      { name, description, file, layer, isUsed: usage.totals.has(name) }
    ));
    const built = await buildIndex(byRecency(skills, usage), { budget, format, order, instruction, counter });
    return { ...built, budget, tokenizer: counter.name, diagnostics: listingDiagnostics(listing).concat(diagnostics) };
  }

  #counter(format: IndexFormat): Counter {
    const { workspace, roots, all, user } = this.#session.scope;
    if (!this.#counters.has(format)) {
      this.#counters.set(format, cachedCounter(JSON.stringify([workspace, roots, all, user, format])));
    }
    return this.#counters.get(format)!;
  }

  /** Records the moment at which these skills were first seen, and gives the usage with that in it. */
  #noteNewcomers(names: string[]): { usage: Usage; diagnostics: Diagnostic[] } {
    const { history } = this.#session;
    const { usage, diagnostics } = history.read();
    const unseen = names.filter((name) => !usage.sightings.has(name));
    if (diagnostics.length > 0 || (unseen.length === 0 && usage.wasIndexed)) return { usage, diagnostics };
    const record: HistoryRecord = { type: "seen", at: Date.now(), names: unseen };
    const failures = history.append(record, "warning");
    usage.add(record);
    return { usage, diagnostics: failures };
  }
}

/** Counts an index's tokens, and puts its keys in the documented order. */
export async function toIndexResult({ text, tokens, budget, tokenizer, ...rest }: LazyIndex): Promise<IndexResult> {
  return { text, tokens: await tokens(), budget, tokenizer, ...rest };
}
