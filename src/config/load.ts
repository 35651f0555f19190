import { LIMITS } from "../skill/limits.ts";
import { readCache, writeCache } from "../system/cache.ts";
import { SkillsError } from "../system/errors.ts";
import { ifPossible } from "../system/files.ts";
import { os } from "../system/os.ts";
import { ancestors, child, dirname } from "../system/paths.ts";
import { CONFIG_FILE } from "../system/workspace.ts";
import type { Config, Settings, Vocabulary } from "./config.ts";

/** The nearest config file from the current folder up to the workspace folder. */
export function findConfig(cwd: string, workspace: string, showPath: (file: string) => string): string | undefined {
  const isThere = (file: string): boolean => ifPossible(() => os.lstat(file)) !== undefined;
  for (const folder of ancestors(cwd, workspace)) {
    const file = child(folder, CONFIG_FILE);
    if (isThere(file)) return file;
    const misnamed = file.replace(/yaml$/, "yml");
    if (isThere(misnamed)) {
      throw new SkillsError("bad_config", `${showPath(misnamed)}:1:1: rename it to ${CONFIG_FILE}`);
    }
  }
}

/** Reads and checks a config file. A good one is cached by its text, which spares quick commands three libraries. */
export async function loadConfig(file: string, shown: string, vocabulary: () => Promise<Vocabulary>): Promise<Config> {
  const text = (await import("./file.ts")).readSettingsFile(file, shown, "config", LIMITS.frontmatterBytes);
  const key = `config\n${text}`;
  let settings = await readCache<Settings>(key);
  if (!settings) {
    settings = (await import("./parse.ts")).parseConfig(text, shown, await vocabulary());
    await writeCache(key, settings);
  }
  return { ...settings, file, folder: dirname(file) };
}
