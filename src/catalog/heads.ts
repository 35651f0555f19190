import { readCache, writeCache } from "../system/cache.ts";
import type { Head } from "./entry.ts";

type Row = [path: string, stamp: string, name: string, description: string, invocable: 0 | 1, ...at: Place];
type Place = [line: number, column: number, endLine: number, endColumn: number];

interface Stamped {
  stamp: string;
  head: Head;
}

/** The heads of one root's healthy skills, each valid while its file keeps its stamp. Broken ones are read anew. */
export class HeadCache {
  readonly #root: string;
  readonly #known = new Map<string, Stamped>();
  #hasNews = false;

  private constructor(root: string) {
    this.#root = root;
  }

  /** Starts from what an earlier process saved. */
  static async open(root: string): Promise<HeadCache> {
    const cache = new HeadCache(root);
    for (const row of await readCache<Row[]>(cache.#key) ?? []) {
      const [path, stamp, name, description, invocable, line, column, endLine, endColumn] = row;
      const head = { name, description, modelInvocable: invocable === 1, nameAt: { line, column, endLine, endColumn } };
      cache.#known.set(root + path, { stamp, head });
    }
    return cache;
  }

  /** The number changes when the same file would give another head. */
  get #key(): string {
    return `heads 1\n${this.#root}`;
  }

  has(file: string): boolean {
    return this.#known.has(file);
  }

  /** A file's head, if it was read when the file had this stamp. */
  get(file: string, stamp: string | undefined): Head | undefined {
    const known = this.#known.get(file);
    return known && known.stamp === stamp ? known.head : undefined;
  }

  set(file: string, stamp: string, head: Head): void {
    this.#known.set(file, { stamp, head });
    this.#hasNews = true;
  }

  /** If anything was learned, forgets the files that are gone and saves the rest for the next process. */
  async save(present: { file: string }[]): Promise<void> {
    if (!this.#hasNews) return;
    this.#hasNews = false;
    const files = new Set(present.map(({ file }) => file));
    const rows: Row[] = [];
    for (const [file, { stamp, head: { name, description, modelInvocable, nameAt: at } }] of this.#known) {
      if (!files.has(file)) this.#known.delete(file);
      else {
        const path = file.slice(this.#root.length);
        rows.push([
          path,
          stamp,
          name,
          description,
          modelInvocable ? 1 : 0,
          at.line,
          at.column,
          at.endLine,
          at.endColumn,
        ]);
      }
    }
    await writeCache(this.#key, rows);
  }
}
