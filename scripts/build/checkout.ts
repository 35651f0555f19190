import { dirname } from "node:path";

/** The folder that holds `package.json`. */
export const CHECKOUT: string = dirname(dirname(import.meta.dirname!));

/** Runs a tool and gives its stdout. Its stderr is shown only if it fails. */
export function runTool(executable: string, args: string[], cwd: string = CHECKOUT): string {
  const { success, stdout, stderr } = new Deno.Command(executable, { args, cwd, env: { NO_COLOR: "1" } }).outputSync();
  const decoder = new TextDecoder();
  if (!success) throw new Error(`'${[executable, ...args].join(" ")}' failed\n${decoder.decode(stderr)}`);
  return decoder.decode(stdout);
}

/** The Node binary itself, without any version manager's wrapper. */
export function nodePath(): string {
  return runTool("node", ["-p", "process.execPath"]).trim();
}

/** Downloads the command's packages, so that no run of it has to, and says so on stderr. */
export function cachePackages(): void {
  runTool(Deno.execPath(), ["cache", "cli.ts"]);
  // With a lock file, Deno asks for the packages' metadata without waiting for it, and asks again in every later run.
  runTool(Deno.execPath(), ["cache", "--no-lock", "cli.ts"]);
}
