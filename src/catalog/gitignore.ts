import { type Ignore, ignore } from "../deps/ignore.ts";
import { ifPossible, readText } from "../system/files.ts";
import { below, child } from "../system/paths.ts";

/** The `.gitignore` files that apply in a folder, nearest first. */
export type IgnoreRules = readonly { folder: string; rules: Ignore }[];

/** Adds a folder's own `.gitignore`, if it has one. */
export function withGitignore(inherited: IgnoreRules, folder: string): IgnoreRules {
  const text = ifPossible(() => readText(child(folder, ".gitignore")));
  if (!text) return inherited;
  return [{ folder, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }, ...inherited];
}

/** Whether git would ignore a path. As in git, the nearest file that has an opinion decides. */
export function isIgnored(all: IgnoreRules, path: string, isFolder: boolean): boolean {
  for (const { folder, rules } of all) {
    const { ignored, unignored } = rules.test(below(folder, path) + (isFolder ? "/" : ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}
