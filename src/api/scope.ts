import { requireFolder, requireRoots, type Scope } from "../catalog/roots.ts";
import { SkillsError } from "../system/errors.ts";
import { os } from "../system/os.ts";
import { resolve } from "../system/paths.ts";
import { findWorkspace } from "../system/workspace.ts";
import { texts } from "./arguments.ts";
import type { ScopeOptions } from "./options.ts";

/** Checks a caller's options, and makes their paths absolute. Messages write paths with `showPath`. */
export async function resolveScope(
  options: ScopeOptions,
  showPath: Scope["showPath"] = (file) => file,
): Promise<Scope> {
  const cwd = resolve(options.cwd ?? os.cwd());
  requireFolder(cwd, `the current folder '${cwd}'`);
  const roots = options.roots && { base: cwd, patterns: texts("roots", options.roots) };
  if (roots) await requireRoots(roots);
  const builtin = options.builtin ?? true;
  const builtinDir = options.builtinDir === undefined ? undefined : resolve(cwd, options.builtinDir);
  if (builtinDir && builtin) requireFolder(builtinDir, `the builtin folder '${options.builtinDir}'`);
  if (options.user && !os.may("env", "HOME")) {
    throw new SkillsError("system", "Deno needs --allow-env to find the home folder");
  }
  const { all = false, user = false } = options;
  return { cwd, workspace: findWorkspace(cwd) ?? cwd, roots, all, user, builtin, builtinDir, showPath };
}
