import { Indexer, toIndexResult } from "./indexer.ts";
import type {
  CatalogOptions,
  HostsOptions,
  IndexOptions,
  SearchOptions,
  StatsOptions,
  TouchOptions,
} from "./options.ts";
import type {
  DiscoverResult,
  HostsResult,
  IndexResult,
  LoadResult,
  SearchResult,
  StatsResult,
  TouchResult,
} from "./results.ts";
import { discover, load, openSession, recordRead, searcherOf, touch } from "./session.ts";

/**
 * The skills of a workspace, over the builtin ones. It has no watcher and nothing to close: each call looks at the disk
 * and reads what has changed, so an added, edited, renamed or deleted skill shows in the very next one.
 */
export interface Catalog {
  /** Lists the skills from their frontmatter alone, and says why any is left out. */
  discover(): Promise<DiscoverResult>;
  /** Reads one skill whole. This records no use. */
  load(name: string): Promise<LoadResult>;
  /** Writes the catalog for a prompt, within a budget of tokens, the most recently used first. */
  index(options?: IndexOptions): Promise<IndexResult>;
  /** Records a use of one or more skills, each given by its name or by the path of one of its files. */
  touch(name: string | readonly string[], options?: TouchOptions): Promise<TouchResult>;
  /** Takes any path that an agent has read, and records a use if it is a skill or one of its resources. */
  recordRead(path: string): Promise<TouchResult>;
  /** Ranks the skills for a few words or a whole task, offline. */
  search(query: string, options?: SearchOptions): Promise<SearchResult>;
  /** Says how much each skill is used and what it costs. This records nothing. */
  stats(options?: StatsOptions): Promise<StatsResult>;
  /** Predicts which agent hosts would load each skill of the workspace, and as what. */
  hosts(options?: HostsOptions): Promise<HostsResult>;
}

/**
 * Opens the catalog of a workspace. It throws a {@link SkillsError} for a wrong option, such as a root that does not
 * exist; a bad skill file is never thrown, here or later.
 *
 * @example Put the index in a prompt, and hand over the skill that the model asks for
 * ```ts
 * import assert from "node:assert/strict";
 * import { openCatalog } from "@skills-toolkit/skills";
 *
 * const catalog = await openCatalog({ history: "memory" });
 * const { text, tokens } = await catalog.index({ budget: 4000 });
 * assert.match(text, /^- git-workflow: /m);
 * assert.ok(tokens <= 4000);
 *
 * const result = await catalog.load("write-tests");
 * assert.ok(result.ok && result.skill.content.length > 0);
 * await catalog.touch("write-tests");
 * assert.equal((await catalog.index()).included[0], "write-tests");
 * ```
 */
export async function openCatalog(options: CatalogOptions = {}): Promise<Catalog> {
  const session = await openSession(options);
  const { scanner } = session;
  const indexer = new Indexer(session);
  return {
    discover: async () => discover(session, await scanner.list()),
    load: async (name) => load(session, await scanner.list(), name),
    index: async (options = {}) => toIndexResult(await indexer.index(await scanner.list(), options)),
    touch: async (name, options = {}) => touch(session, await scanner.list(), [name].flat(), options),
    recordRead: async (path) => recordRead(session, await scanner.list(), path),
    search: async (query, options = {}) =>
      (await searcherOf(session)).search([...(await scanner.list()).skills.values()], query, options),
    hosts: async (options = {}) => (await import("./hosts.ts")).predictHosts(session, options),
    stats: async (options = {}) =>
      (await import("./stats.ts")).collectStats(session, indexer, await scanner.list(), options),
  };
}
