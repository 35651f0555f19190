import { HOOK_HOSTS } from "../agent/hook/hosts.ts";
import { os } from "../system/os.ts";

/** Runs the command line, and gives its exit code. A hook as `hook install` writes it is spared the argument parser. */
export async function start(args: string[]): Promise<number> {
  const host = args.length === 3 && args[1] === "--host" ? HOOK_HOSTS.find((each) => each === args[2]) : undefined;
  const isPlainHook = args[0] === "hook" && (args.length === 1 || host !== undefined);
  try {
    if (!isPlainHook) return await (await import("./main.ts")).main(args);
    await (await import("./hook.ts")).runHook({ host }, false);
    return 0;
  } catch (error) {
    // With lazy imports, Deno loads our modules only from where the command may read. Nothing more can be imported.
    const folder = os.packageFolder;
    if (folder === undefined || os.may("read", folder)) throw error;
    os.write("stderr", new TextEncoder().encode(`skills: cannot load its own code. Add --allow-read=${folder}.\n`));
    return args[0] === "hook" ? 0 : 2;
  }
}
