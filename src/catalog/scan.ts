import { type Finding, toDiagnostic } from "../skill/finding.ts";
import { isSkillFileName, SKILL_FILE } from "../skill/names.ts";
import { ifPossible, listSorted } from "../system/files.ts";
import { os } from "../system/os.ts";
import { basename, child } from "../system/paths.ts";
import type { FolderEntry, Stat } from "../system/runtime.ts";
import { stampOf } from "../system/stamp.ts";
import type { Entry, Root } from "./entry.ts";
import type { HeadCache } from "./heads.ts";
import { type Folder, walkFolders } from "./walk.ts";

/** The name by which a folder is taken for a root without being declared one. */
export const ROOT_NAME = "skills";

/** The entry that makes a folder a skill: `SKILL.md`, else that name in another case. */
export function skillFileAmong(entries: FolderEntry[]): FolderEntry | undefined {
  return entries.find(({ name }) => name === SKILL_FILE) ?? entries.find(({ name }) => isSkillFileName(name));
}

/** The entry for something in the way of a walk. */
export function obstacleEntry({ path, real, name }: Folder<unknown>, root: Root, finding: Finding): Entry {
  const faults = [toDiagnostic(finding, path)];
  return { file: path, real, dir: null, root, fileName: name, placeName: name, faults, isObstacle: true };
}

/** Finds the skills in a root, and reads the frontmatter of those that have changed. */
export async function scanRoot(root: Root, heads: HeadCache): Promise<Entry[]> {
  const now = Date.now();
  const entries = findEntries(root, heads, now);
  const unread: { entry: Entry; stat: Stat | undefined; stamp: string | undefined }[] = [];
  for (const entry of entries) {
    if (entry.head || entry.isObstacle) continue;
    const stat = ifPossible(() => os.stat(entry.file));
    const stamp = stat && stampOf(stat, now);
    const known = heads.get(entry.file);
    if (known && known.stamp === stamp) entry.head = known.head;
    else unread.push({ entry, stat, stamp });
  }
  if (unread.length > 0) {
    // Loaded only now, so that a run that finds all in the cache never loads the YAML parser.
    const { fillEntry } = await import("./read.ts");
    for (const { entry, stat, stamp } of unread) {
      fillEntry(entry, stat);
      if (entry.head && stamp) heads.set(entry.file, stamp, entry.head);
    }
    await heads.save(entries);
  }
  return entries.filter((entry) => !isBystander(entry));
}

/** A file that stands where a skill could, but that nobody meant as one. */
function isBystander({ head, brokenName, fileName, root, isObstacle }: Entry): boolean {
  if (head || brokenName !== undefined || isObstacle) return false;
  if (!isSkillFileName(fileName)) {
    return /^[^a-z.]*[A-Z][^a-z.]*(?:[._-][\w-]+)?\.(?:md|MD)$/.test(fileName) && /^[A-Z]{2}/.test(fileName);
  }
  // Such as `docs/skill.md`, a page about skills.
  return fileName !== SKILL_FILE && root.isImplied && basename(root.path) !== ROOT_NAME;
}

function findEntries(root: Root, heads: HeadCache, now: number): Entry[] {
  const found: Entry[] = [];
  const hasCategories = !root.isImplied || basename(root.path) === ROOT_NAME;

  function add(folder: Folder<null>, { name, kind }: FolderEntry, dir: string | null, placeName?: string): Entry {
    const file = child(folder.path, name);
    const unlinked = folder.real === folder.path ? file : child(folder.real, name);
    const real = (kind === "link" && ifPossible(() => os.realPath(file))) || unlinked;
    const entry = { file, real, dir, root, fileName: name, placeName, head: undefined };
    found.push(entry);
    return entry;
  }

  /** An unchanged stamp also vouches for the file's name, which saves listing its folder. */
  function addIfUnchanged(folder: Folder<null>): boolean {
    const file = child(folder.path, SKILL_FILE);
    const known = heads.get(file);
    const stat = known && ifPossible(() => os.lstat(file));
    if (!stat || stampOf(stat, now) !== known.stamp) return false;
    add(folder, { name: SKILL_FILE, kind: "file" }, folder.path, folder.name).head = known.head;
    return true;
  }

  walkFolders(root.path, null, {
    visit(folder, enter): void {
      const isRoot = folder.depth === 0;
      if (!isRoot && addIfUnchanged(folder)) return;
      const entries = listSorted(folder.path);
      const skillFile = skillFileAmong(entries);
      if (skillFile) add(folder, skillFile, folder.path, isRoot ? undefined : folder.name);
      if (!isRoot && (skillFile || !hasCategories)) return;
      for (const entry of entries) {
        const { name, kind } = entry;
        if (entry === skillFile || name.startsWith(".") || name === "node_modules") continue;
        if (root.isImplied && name === ROOT_NAME) continue;
        const isFlat = isRoot && !root.isImplied && kind !== "folder" && /\.md$/i.test(name) && !isSkillFileName(name);
        if (isFlat) add(folder, entry, null, name.slice(0, -".md".length));
        else enter(entry, null);
      }
    },
    obstacle(folder, finding): void {
      // A folder's mere parent holds all sorts of things, and its dead links say nothing about skills.
      if (hasCategories) found.push(obstacleEntry(folder, root, finding));
    },
  });
  return found;
}
