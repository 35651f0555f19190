import { texts } from "../api/arguments.ts";
import type { Session } from "../api/session.ts";
import { LOCK_FILE, type Origin, readLock, type SourceOrigin } from "../catalog/lock.ts";
import { didYouMean } from "../skill/suggest.ts";
import { causeOf, SkillsError } from "../system/errors.ts";
import { join } from "../system/paths.ts";
import { pickOne } from "./add.ts";
import { type Arrival, inspect, install, misplaced, resultOf } from "./install.ts";
import { changeSkills } from "./ledger.ts";
import type { FetchOptions, UpdateOptions } from "./options.ts";
import { archivePath, exists } from "./places.ts";
import { refusedSkill } from "./refusal.ts";
import type { InstallResult, Outcome } from "./results.ts";
import { parseSource, withSource } from "./source.ts";

function notInstalled(name: string, origins: ReadonlyMap<string, Origin>): Outcome {
  return refusedSkill(name, "not_found", `the lock file has no skill of that name.${didYouMean(name, origins.keys())}`);
}

/** Fetches some installed skills again, each source once. `refOf` says at which ref. */
async function fetchAgain(
  { scope }: Session,
  wanted: [string, SourceOrigin][],
  refOf: (origin: SourceOrigin) => string | undefined,
  { onProgress }: FetchOptions,
): Promise<(Arrival | Outcome)[]> {
  const groups = new Map<string, [string, SourceOrigin][]>();
  for (const pair of wanted) {
    const key = JSON.stringify([pair[1].source, refOf(pair[1])]);
    groups.get(key)?.push(pair) ?? groups.set(key, [pair]);
  }
  const items: (Arrival | Outcome)[] = [];
  for (const group of groups.values()) {
    const first = group[0]![1];
    try {
      await withSource(
        parseSource(first.source, scope.workspace, scope),
        refOf(first),
        onProgress,
        async ({ commit, offers }) => {
          for (const [name, origin] of group) {
            const named = offers.filter((offer) => offer.name === name);
            // A skill that has moved within its source is followed by its name.
            const unmoved = named.filter(({ path }) => path === origin.sourcePath);
            items.push(
              named.length === 0
                ? refusedSkill(name, "not_found", "its source no longer has it.")
                : await pickOne(unmoved.length > 0 ? unmoved : named, { ...origin, commit }),
            );
          }
        },
      );
    } catch (error) {
      items.push(...group.map(([name]) => refusedSkill(name, "unavailable", `${causeOf(error)}.`)));
    }
  }
  return items;
}

/** Brings installed skills up to their sources. */
export async function updateSkills(session: Session, options: UpdateOptions): Promise<InstallResult> {
  const origins = readLock(session.scope.workspace);
  const asked = new Set(texts("names", options.names ?? []));
  const wanted: [string, SourceOrigin][] = [];
  const refused: Outcome[] = [];
  for (const name of asked.size > 0 ? asked : origins.keys()) {
    const origin = origins.get(name);
    if (!origin) refused.push(notInstalled(name, origins));
    else if ("source" in origin) wanted.push([name, origin]);
    else if (asked.size > 0) {
      refused.push(refusedSkill(name, "unavailable", "it came from a draft, so it has no source."));
    }
  }
  const items = await fetchAgain(session, wanted, ({ ref }) => ref, options);
  return install(session, [...refused, ...items], { force: options.force, dryRun: options.dryRun, replaces: origins });
}

/** Installs what the lock file names and the workspace lacks, exactly as it was. */
export async function restoreSkills(session: Session, options: FetchOptions): Promise<InstallResult> {
  const { workspace, showPath } = session.scope;
  if (!exists(join(workspace, LOCK_FILE))) {
    throw new SkillsError("missing_path", `there is no ${LOCK_FILE} to restore from. Name a source.`);
  }
  const origins = readLock(workspace);
  const wanted: [string, SourceOrigin][] = [];
  const settled: Outcome[] = [];
  for (const [name, origin] of origins) {
    const local = await inspect(workspace, name, origin);
    const hasSource = "source" in origin;
    if (!local) settled.push(misplaced(name, origin));
    else if (local.isThere && !(local.isEdited && hasSource)) {
      settled.push({ name, status: "unchanged", path: local.folder });
    } else if (!hasSource) {
      settled.push(refusedSkill(name, "unavailable", "it came from a draft, so only git can bring it back."));
    } else if (!local.isThere || options.force) wanted.push([name, origin]);
    else {
      const detail = `${showPath(local.folder)} has local edits, and is left as it is. Pass --force to overwrite them.`;
      settled.push(refusedSkill(name, "edited", detail));
    }
  }
  const items = (await fetchAgain(session, wanted, ({ commit }) => commit, options)).map((item) =>
    "tree" in item && item.origin.hash !== origins.get(item.name)!.hash
      ? refusedSkill(
        item.name,
        "changed",
        `its source no longer has the locked content. Run 'skills update ${item.name}' to take what it has.`,
      )
      : item
  );
  return install(session, [...settled, ...items], { force: options.force, replaces: origins });
}

/** Removes a skill that the lock file names. */
export function removeSkill({ scope }: Session, name: string, force: boolean): Promise<InstallResult> {
  return changeSkills(scope, async (origins) => {
    const refuse = (outcome: Outcome): { entries: []; result: InstallResult } => ({
      entries: [],
      result: resultOf([outcome]),
    });
    const origin = origins.get(name);
    if (!origin) return refuse(notInstalled(name, origins));
    const local = await inspect(scope.workspace, name, origin);
    if (!local) return refuse(misplaced(name, origin));
    const { folder: path, isThere, isEdited } = local;
    if (isEdited && !force) {
      return refuse(
        refusedSkill(
          name,
          "edited",
          `${scope.showPath(path)} has local edits, and is left as it is. Pass --force to remove it.`,
        ),
      );
    }
    const kept = isThere && (isEdited || !("source" in origin)) ? archivePath(scope, name) : undefined;
    const entry = { name, origin: undefined, steps: isThere ? [{ path, keepAt: kept }] : [] };
    return { entries: [entry], result: resultOf([{ name, status: "removed", path, ...kept && { kept } }]) };
  });
}
