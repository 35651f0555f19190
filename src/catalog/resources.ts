import { compareText } from "../skill/diagnostic.ts";
import { ifPossible, listSorted } from "../system/files.ts";
import { os } from "../system/os.ts";
import { child } from "../system/paths.ts";
import type { SkillFile } from "./entry.ts";
import { walkFolders } from "./walk.ts";

/** A link can lead to a whole disk. The files nearest to the skill come first, so these are the ones that matter. */
export const MOST_RESOURCES = 10_000;

/**
 * The files in a skill's folder, relative to it and with `/`, apart from hidden ones and `node_modules`. Nor are they
 * those of its `neighbours`, which may share the folder of a `SKILL.md` that stands directly in a root.
 */
export function listResources({ dir, file, placeName }: SkillFile, neighbours: SkillFile[] = []): string[] {
  const others = new Set(placeName === undefined ? neighbours.map((skill) => skill.dir ?? skill.file) : []);
  const resources: string[] = [];
  if (dir === null) return resources;
  walkFolders(dir, "", {
    visit({ path, state: prefix }, enter): void {
      if (resources.length >= MOST_RESOURCES) return;
      for (const entry of listSorted(path)) {
        const full = child(path, entry.name);
        if (entry.name.startsWith(".") || entry.name === "node_modules" || full === file || others.has(full)) continue;
        const kind = entry.kind === "link" ? ifPossible(() => os.stat(full).kind) : entry.kind;
        if (kind === "file") resources.push(prefix + entry.name);
        else if (kind === "folder") enter(entry, `${prefix}${entry.name}/`);
      }
    },
    obstacle(): void {
      // What cannot be listed is no resource that an agent could read.
    },
  });
  return resources.slice(0, MOST_RESOURCES).sort(compareText);
}
