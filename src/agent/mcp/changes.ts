import { ifStillRunning } from "../../system/timer.ts";

const LEAST_PAUSE_MS = 1000;
/** A large catalog is looked at less often, so that an idle server takes about a hundredth of a core. */
const PAUSE_PER_WORK = 100;

/** A list that a client keeps a copy of. */
export class WatchedList<Item> {
  readonly #read: () => Promise<Item[]>;
  readonly #announce: () => Promise<void>;
  #known: string | undefined;

  constructor(read: () => Promise<Item[]>, announce: () => Promise<void>) {
    this.#read = read;
    this.#announce = announce;
  }

  /** The list as it is now, for the client. */
  async serve(): Promise<Item[]> {
    const items = await this.#read();
    this.#known = JSON.stringify(items);
    return items;
  }

  /** Tells the client if its copy is out of date, once for each change. Without a copy, nothing is read. */
  async check(): Promise<void> {
    if (this.#known === undefined) return;
    const now = JSON.stringify(await this.#read());
    if (now === this.#known) return;
    this.#known = now;
    await this.#announce();
  }
}

/** Calls `check`, which must not throw, until `signal` ends it. It does not keep the process alive. */
export function poll(check: () => Promise<void>, signal: AbortSignal, pause: number = LEAST_PAUSE_MS): void {
  ifStillRunning(pause, async () => {
    if (signal.aborted) return;
    const start = performance.now();
    await check();
    poll(check, signal, Math.max(LEAST_PAUSE_MS, (performance.now() - start) * PAUSE_PER_WORK));
  });
}
