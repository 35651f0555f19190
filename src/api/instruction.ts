import { shellWord } from "../prompt/text.ts";
import type { CatalogOptions } from "./options.ts";

/** The command that loads a skill, as Markdown. It carries the flags that chose this catalog, so it works as printed. */
export function showCommand(options: CatalogOptions): string {
  const withPath = (flag: string, path: string): string =>
    `${flag} ${shellWord(/^-|^$/.test(path) ? `./${path}` : path)}`;
  const command = [
    "skills show NAME --with-resources",
    ...options.roots?.map((root) => withPath("--root", root)) ?? [],
    options.config && withPath("--config", options.config),
    options.all && "--all",
    options.user && "--user",
    options.builtin === false ? "--no-builtin" : options.builtinDir && withPath("--builtin-dir", options.builtinDir),
  ].filter(Boolean).join(" ");
  const longest = Math.max(0, ...command.match(/`+/g)?.map(({ length }) => length) ?? []);
  const ticks = "`".repeat(longest + 1);
  return ticks + command + ticks;
}

/** The index's default opening. */
export function defaultInstruction(options: CatalogOptions): string {
  return `When a task matches one of these skills, first run ${showCommand(options)} and follow what it prints.`;
}
