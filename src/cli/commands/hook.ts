import { HOOK_HOSTS, type HookHost } from "../../agent/hook/hosts.ts";
import { buildCommand, buildRouteMap, type RouteMap } from "../../deps/stricli.ts";
import type { Context } from "../context.ts";
import { choice, docs, SHARED_FLAGS, type SharedFlags } from "../flags.ts";

/** The flags of `skills hook`. */
export interface HookFlags extends SharedFlags {
  host?: HookHost;
}

const BRIEF = "Record uses and add context, as a hook of Claude Code, Gemini CLI or Codex";
const DETAILS = "It reads\nthe host's event on stdin, and always exits 0.";

const run = buildCommand({
  docs: docs(BRIEF, DETAILS, "skills hook --host codex < event.json"),
  parameters: {
    flags: { host: choice(HOOK_HOSTS, "Whose event it is (default: told from the event)"), ...SHARED_FLAGS },
  },
  async func(this: Context, flags: HookFlags): Promise<void> {
    const hasOwnRoots = Boolean(flags.root?.length || flags.all || flags.config || flags["builtin-dir"]);
    await (await import("../hook.ts")).runHook(flags, hasOwnRoots);
  },
});

/** `skills hook`, and its subcommands. */
export const hookCommands: RouteMap<Context> = buildRouteMap({
  docs: docs(BRIEF, DETAILS, "skills hook install claude-code", "skills hook --host codex < event.json"),
  routes: { run },
  defaultCommand: "run",
});
