import type { Host } from "../../hosts/ids.ts";
import type { HookEvent } from "./event.ts";

/** The hosts whose hooks we serve. */
export const HOOK_HOSTS = ["claude-code", "gemini", "codex"] as const satisfies Host[];

/** One of the {@link HOOK_HOSTS}. */
export type HookHost = typeof HOOK_HOSTS[number];

/** How much text each host takes from a hook before it cuts it or moves it to a file, in bytes. */
export const CONTEXT_BYTES: Record<HookHost, number> = { "claude-code": 10_000, gemini: 30_000, codex: 10_000 };

/** Which host an event comes from, for a hook that was set up without `--host`. */
export function guessHost({ transcript_path: transcript = "", timestamp, turn_id: turn }: HookEvent): HookHost {
  if (timestamp !== undefined || /[\\/]\.gemini[\\/]/.test(transcript)) return "gemini";
  return turn !== undefined || /[\\/](?:\.codex[\\/]|rollout-)/.test(transcript) ? "codex" : "claude-code";
}
