import { picomatch } from "../deps/picomatch.ts";
import { ifPossible, listSorted } from "./files.ts";
import { os } from "./os.ts";
import { child, resolve } from "./paths.ts";

/** The folders that a glob matches, in order. As in a shell, `**` enters neither hidden folders nor links. */
export function globFolders(cwd: string, pattern: string): string[] {
  const { base, glob } = picomatch.scan(os.platform === "windows" ? pattern.replaceAll("\\", "/") : pattern);
  const matches = picomatch(glob.replace(/\/+$/, "") || ".");
  const start = resolve(cwd, base);
  const reach = glob.includes("**") ? Infinity : glob.split("/").length;
  const entersHidden = /(^|[/{,])\./.test(glob);
  const found = glob === "**" ? [start] : [];

  function search(folder: string, prefix: string, depth: number): void {
    for (const { name, kind } of ifPossible(() => listSorted(folder)) ?? []) {
      if (name === ".git" || name === "node_modules" || (name.startsWith(".") && !entersHidden)) continue;
      const path = child(folder, name);
      if ((kind === "link" ? ifPossible(() => os.stat(path).kind) : kind) !== "folder") continue;
      if (matches(prefix + name)) found.push(path);
      if (depth < reach && (kind === "folder" || reach !== Infinity)) search(path, `${prefix}${name}/`, depth + 1);
    }
  }
  search(start, "", 1);
  return found;
}
