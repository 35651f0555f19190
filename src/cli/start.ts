import { HOOK_HOSTS } from "../agent/hook/hosts.ts";

/** Runs the command line, and gives its exit code. A hook as `hook install` writes it is spared the argument parser. */
export async function start(args: string[]): Promise<number> {
  const host = args.length === 3 && args[1] === "--host" ? HOOK_HOSTS.find((each) => each === args[2]) : undefined;
  if (args[0] !== "hook" || (args.length > 1 && !host)) return (await import("./main.ts")).main(args);
  await (await import("./hook.ts")).runHook({ host }, false);
  return 0;
}
