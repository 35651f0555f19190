import { setTimeout } from "node:timers";

/** Runs something after a while, unless the process has nothing else left to do by then. */
export function ifStillRunning(milliseconds: number, action: () => void): void {
  setTimeout(action, milliseconds).unref();
}
