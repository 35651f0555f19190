import type { Session } from "../api/session.ts";
import { nameOf } from "../catalog/layers.ts";
import type { Origin, SourceOrigin } from "../catalog/lock.ts";
import { compareText, type Diagnostic } from "../skill/diagnostic.ts";
import { excerpt } from "../skill/finding.ts";
import { SKILL_FILE } from "../skill/names.ts";
import { parseSkill } from "../skill/parse.ts";
import { readText } from "../system/files.ts";
import { isWithin, join, resolve } from "../system/paths.ts";
import { diffTrees } from "./diff.ts";
import { checkTrees, hasErrors } from "./gate.ts";
import { changeSkills, type Entry } from "./ledger.ts";
import { archivePath, exists, isSafeName, workspacePath } from "./places.ts";
import { refusedSkill } from "./refusal.ts";
import type { InstallResult, Outcome } from "./results.ts";
import type { Offer } from "./source.ts";
import { hashTree, readTree, type Tree, writeTree } from "./tree.ts";

/** A skill that has been read from its source, with the entry that it would get. */
export interface Arrival {
  name: string;
  tree: Tree;
  origin: SourceOrigin;
}

/** How arrivals go in. */
export interface Terms {
  force?: boolean;
  dryRun?: boolean;
  /** In an update or a restore, the entries that the arrivals were fetched for, and may replace. */
  replaces?: ReadonlyMap<string, Origin>;
}

/** Reads an offer. Names and links that lead out of its folder are refused, even by force. */
export async function toArrival(
  { name, path, read }: Offer,
  origin: Omit<SourceOrigin, "hash" | "sourcePath">,
): Promise<Arrival | Outcome> {
  const tree = isSafeName(name) ? read() : `its name '${excerpt(name)}' cannot be a folder's`;
  if (typeof tree === "string") return refusedSkill(name, "unsafe", `${tree}.`);
  const { path: place, source, ref, commit } = origin;
  return { name, tree, origin: { path: place, hash: await hashTree(tree), source, sourcePath: path, ref, commit } };
}

/** What is at an entry's place. Nothing, if that is no place for a skill of its name, or holds something else. */
export async function inspect(
  workspace: string,
  name: string,
  origin: Origin,
): Promise<{ folder: string; isThere: boolean; isEdited: boolean; tree: Tree; hash?: string } | undefined> {
  const inside = origin.path.includes("\0") ? undefined : workspacePath(workspace, resolve(workspace, origin.path));
  if (inside === undefined) return undefined;
  const folder = join(workspace, inside);
  const [last, parent] = inside.split("/").reverse();
  const isNamed = isSafeName(name) && last === name;
  // An accepted draft may have replaced a flat skill, or one whose folder has another name.
  if (!isNamed && "source" in origin) return undefined;
  const read = exists(folder) ? readTree(folder) : new Map();
  if (typeof read !== "string" && read.size === 0) return { folder, isThere: false, isEdited: false, tree: read };
  const tree: Tree = typeof read === "string" ? new Map() : read;
  const isSkill = isNamed
    ? parent === "skills" || exists(join(folder, SKILL_FILE)) ||
      [...tree.keys()].some((file) => /^skill\.md$/i.test(file))
    : parseSkill(readText(join(folder, SKILL_FILE)) ?? readText(folder) ?? "").skill?.name === name;
  if (!isSkill) return undefined;
  const hash = await hashTree(tree);
  return { folder, isThere: true, isEdited: typeof read === "string" || hash !== origin.hash, tree, hash };
}

/** The refusal for an entry that {@link inspect} cannot place. */
export function misplaced(name: string, { path }: Origin): Outcome {
  return refusedSkill(
    name,
    "unsafe",
    `the lock file puts it at '${excerpt(path)}', which is no place for it in the workspace.`,
  );
}

async function decide(
  { scope }: Session,
  { name, tree, origin }: Arrival,
  known: Origin | undefined,
  rival: string | undefined,
  isBarred: boolean,
  terms: Terms,
): Promise<{ outcome: Outcome; entry?: Entry }> {
  const { workspace, showPath } = scope;
  const refused = (...why: [Parameters<typeof refusedSkill>[1], string]): { outcome: Outcome } => ({
    outcome: refusedSkill(name, ...why),
  });
  const isOurs = known?.path === origin.path;
  const local = await inspect(workspace, name, isOurs ? known : origin);
  if (!local) {
    return isOurs
      ? { outcome: misplaced(name, origin) }
      : refused("exists", `${origin.path} is in the way, and is not that skill's folder. Move it, or pass --to.`);
  }
  const { folder: path, isThere } = local;
  // Edits that the source has since made too are not lost by taking it.
  const isEdited = local.isEdited && local.hash !== origin.hash;
  const isSameSource = isOurs && "source" in known && known.source === origin.source && known.ref === origin.ref;
  if (isThere && !isEdited && isSameSource && known.hash === origin.hash) {
    return { outcome: { name, status: "unchanged", path } };
  }
  if (terms.replaces && JSON.stringify(known) !== JSON.stringify(terms.replaces.get(name))) {
    return refused("changed", "another command changed its entry meanwhile. Run this again.");
  }
  if (known && !isOurs && exists(resolve(workspace, known.path))) {
    return refused("exists", `it is installed at ${excerpt(known.path)}. Run 'skills remove ${name}' first.`);
  }

  if (!terms.force) {
    if (isThere && isEdited) {
      return isOurs
        ? refused("edited", `${showPath(path)} has local edits, and is left as it is. Pass --force to overwrite them.`)
        : refused("exists", `${showPath(path)} is already there. Pass --force to replace it.`);
    }
    if (isThere && isOurs && !terms.replaces && known.hash !== origin.hash) {
      return refused(
        "exists",
        isSameSource && known.sourcePath === origin.sourcePath
          ? `another version is installed. Run 'skills update ${name}', or pass --force.`
          : "it is installed from another source, ref or path. Pass --force to replace it.",
      );
    }
    if (rival && !isThere && !terms.replaces) {
      return refused("exists", `${showPath(rival)} has that name. Pass --force to add it all the same.`);
    }
    if (isBarred) return refused("invalid", "it has errors. Pass --force to take it all the same.");
  }
  const outcome: Outcome = { name, status: isThere ? "updated" : "added", path };
  if (terms.dryRun) return { outcome: { ...outcome, diff: diffTrees(origin.path, local.tree, tree) } };
  // What cannot be fetched again is kept.
  const kept = isThere && (isEdited || (isOurs && !("source" in known))) ? archivePath(scope, name) : undefined;
  return {
    outcome: { ...outcome, ...kept && { kept } },
    entry: { name, origin, steps: [{ path, keepAt: kept, write: (at) => writeTree(at, tree) }] },
  };
}

/** Takes arrivals through the gate, and puts those that pass into the workspace and its lock file, all in one change. */
export async function install(session: Session, items: (Arrival | Outcome)[], terms: Terms): Promise<InstallResult> {
  const arrivals = items.filter((item) => "tree" in item);
  const findings = await checkTrees(new Map(arrivals.map(({ name, tree }) => [name, tree])));
  const outcomes = await changeSkills(session.scope, async (origins) => {
    const { entries } = await session.scanner.list();
    const holders = new Map(
      entries.flatMap((entry) => entry.root.layer === "workspace" ? [[nameOf(entry), entry.file]] : []),
    );
    const decisions = [];
    for (const arrival of arrivals) {
      const { name, origin } = arrival;
      const holder = holders.get(name);
      const rival = holder && !isWithin(join(session.scope.workspace, origin.path), holder) ? holder : undefined;
      decisions.push(await decide(session, arrival, origins.get(name), rival, hasErrors(findings.get(name)!), terms));
    }
    return { entries: decisions.flatMap(({ entry }) => entry ?? []), result: decisions.map(({ outcome }) => outcome) };
  });
  const diagnostics = arrivals.flatMap(({ name, origin: { sourcePath } }, index): Diagnostic[] => {
    const inSource = (file: string): string =>
      /\.md$/i.test(sourcePath) ? sourcePath : `${sourcePath}${file.slice(name.length)}`.replace(/^\.\//, "");
    return outcomes[index]!.status === "unchanged"
      ? []
      : findings.get(name)!.map((each) => ({ ...each, file: inSource(each.file) }));
  });
  return resultOf([...items.filter((item) => "status" in item), ...outcomes], diagnostics);
}

/** The result for some outcomes. */
export function resultOf(outcomes: Outcome[], diagnostics: Diagnostic[] = []): InstallResult {
  const skills = outcomes.toSorted((a, b) => compareText(a.name, b.name));
  return { ok: skills.every(({ status }) => status !== "refused"), skills, diagnostics };
}
