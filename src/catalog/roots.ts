import type { Config } from "../config/config.ts";
import type { Diagnostic } from "../skill/diagnostic.ts";
import { causeOf, SkillsError } from "../system/errors.ts";
import { ifPossible, ifPresent, statOf } from "../system/files.ts";
import { homeFolder } from "../system/folders.ts";
import { os } from "../system/os.ts";
import { ancestors, join, resolve } from "../system/paths.ts";
import type { Layer, Root } from "./entry.ts";

/** Where a project keeps skills, in order of precedence. */
export const WORKSPACE_ROOTS: readonly string[] = [
  ".agents/skills",
  ".claude/skills",
  ".codex/skills",
  ".gemini/skills",
  ".github/skills",
  ".cursor/skills",
  ".opencode/skills",
  ".pi/skills",
  ".aptbot/skills",
  "skills",
];

/** Where hosts keep skills under the home folder, in order of precedence. */
export const USER_ROOTS: readonly string[] = [
  ".agents/skills",
  ".claude/skills",
  ".codex/skills",
  ".gemini/skills",
  ".copilot/skills",
  ".cursor/skills",
  ".config/opencode/skills",
  ".opencode/skills",
  ".pi/agent/skills",
  ".aptbot/skills",
];

/** Folders or globs that replace the usual roots, and the folder that they are relative to. */
export interface NamedRoots {
  base: string;
  patterns: string[];
}

/** What decides which skills a catalog holds. Paths are absolute. */
export interface Scope {
  cwd: string;
  workspace: string;
  config: Config;
  roots: NamedRoots | undefined;
  all: boolean;
  user: boolean;
  /** A folder that replaces the shipped builtin skills. */
  builtinDir: string | undefined;
  builtin: boolean;
  /** How a message writes a path. */
  showPath(file: string): string;
  /** Warnings of what an interrupted install had left when the catalog was opened. */
  leftovers: Diagnostic[];
}

function toRoots(paths: string[], layer: Layer): Root[] {
  return [...new Set(paths)].map((path) => ({ path, layer, isImplied: false }));
}

/** A dead link or a folder that we may not enter counts as there, so that the scan can say what is wrong with it. */
function mayBeRoot(path: string): boolean {
  try {
    return ifPresent(() => os.lstat(path)) !== undefined && statOf(path)?.kind !== "file";
  } catch {
    return true;
  }
}

async function expand(base: string, pattern: string): Promise<string[]> {
  const literal = resolve(base, pattern);
  if (!/[*?[{]/.test(pattern) || ifPossible(() => os.stat(literal))) return mayBeRoot(literal) ? [literal] : [];
  return (await import("../system/glob.ts")).globFolders(base, pattern);
}

/** The roots that exist at this moment, highest first: all but the implied ones and the shipped skills. */
export async function declaredRoots({ cwd, workspace, roots, user, builtin, builtinDir }: Scope): Promise<Root[]> {
  const under = (folder: string, names: readonly string[]): string[] =>
    names.map((name) => join(folder, name)).filter(mayBeRoot);
  const own = roots
    ? (await Promise.all(roots.patterns.map((pattern) => expand(roots.base, pattern)))).flat()
    : ancestors(cwd, workspace).flatMap((folder) => under(folder, WORKSPACE_ROOTS));
  const home = user ? homeFolder() : undefined;
  return [
    ...toRoots(own, "workspace"),
    ...toRoots(home ? under(resolve(home), USER_ROOTS) : [], "user"),
    ...toRoots(builtin && builtinDir && mayBeRoot(builtinDir) ? [builtinDir] : [], "builtin"),
  ];
}

/** Throws unless a path that the caller named, as `what`, is a folder. */
export function requireFolder(path: string, what: string): void {
  let kind;
  try {
    kind = statOf(path)?.kind;
  } catch (error) {
    throw new SkillsError("system", `${what} cannot be read: ${causeOf(error)}`);
  }
  if (kind !== "folder") {
    throw new SkillsError("missing_path", `${what} ${kind ? "is not a folder" : "does not exist"}`);
  }
}

/** Throws for a named root that is no folder, and for a glob that matches none. */
export async function requireRoots({ base, patterns }: NamedRoots): Promise<void> {
  for (const pattern of patterns) {
    if (!/[*?[{]/.test(pattern)) requireFolder(resolve(base, pattern), `the root '${pattern}'`);
    else if ((await expand(base, pattern)).length === 0) {
      throw new SkillsError("missing_path", `the root '${pattern}' matches no folder`);
    }
  }
}
