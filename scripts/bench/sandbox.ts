import { join } from "node:path";

/** Temporary folders that keep a benchmark apart from the user's own skills, history and caches. */
export interface Sandbox {
  /** Holds the workspace and the home, state and cache folders. */
  dir: string;
  /** Where programs run. It has a `.git` folder, so the search for roots ends here. */
  workspace: string;
  /** The whole environment of a program. */
  env: Record<string, string>;
}

/** Calls `use` with a fresh sandbox, and removes it afterwards. */
export async function withSandbox<T>(use: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const dir = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "skills-bench-" }));
  try {
    return await use(createSandbox(dir));
  } finally {
    Deno.removeSync(dir, { recursive: true });
  }
}

/** The same sandbox with a new, empty cache folder. The original's cache stays warm. */
export function withEmptyCache(sandbox: Sandbox): Sandbox {
  const cacheDir = Deno.makeTempDirSync({ dir: sandbox.dir, prefix: "cache-" });
  return { ...sandbox, env: { ...sandbox.env, SKILLS_CACHE_DIR: cacheDir } };
}

function createSandbox(dir: string): Sandbox {
  const workspace = join(dir, "workspace");
  const home = join(dir, "home");
  const stateDir = join(dir, "state");
  const cacheDir = join(dir, "cache");
  for (const path of [join(workspace, ".git"), home, stateDir, cacheDir]) Deno.mkdirSync(path, { recursive: true });

  const env: Record<string, string> = {
    ...Deno.env.toObject(),
    HOME: home,
    USERPROFILE: home,
    SKILLS_STATE_DIR: stateDir,
    SKILLS_CACHE_DIR: cacheDir,
    // Deno's own cache follows HOME, and a new one would mean downloading every package again.
    DENO_DIR: denoDir(),
    DENO_NO_UPDATE_CHECK: "1",
    NO_COLOR: "1",
  };
  // Loading extra certificates slows a program's start.
  delete env.NODE_EXTRA_CA_CERTS;
  // Recording uses is part of what is timed.
  delete env.SKILLS_NO_HISTORY;
  return { dir, workspace, env };
}

function denoDir(): string {
  const { stdout } = new Deno.Command(Deno.execPath(), { args: ["info", "--json"], stderr: "inherit" }).outputSync();
  const info: { denoDir: string } = JSON.parse(new TextDecoder().decode(stdout));
  return info.denoDir;
}
