import { os } from "../system/os.ts";
import { print } from "../system/output.ts";

const QUIET_MS = 500;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/** Runs some work, with a counter on stderr once it has taken a while, if that is a terminal. */
export async function withProgress<T>(
  label: string,
  work: (onProgress?: (done: number, all: number) => void) => Promise<T>,
): Promise<T> {
  if (!os.isTerminal("stderr") || os.env("TERM") === "dumb") return work();
  let due = performance.now() + QUIET_MS;
  let isShown = false;
  try {
    return await work((done, all) => {
      if (performance.now() < due) return;
      due = performance.now() + REDRAW_MS;
      isShown = true;
      print("stderr", `${CLEAR_LINE}${label} ${done} of ${all}`);
    });
  } finally {
    if (isShown) print("stderr", CLEAR_LINE);
  }
}
