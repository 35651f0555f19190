/**
 * Changes several paths of a workspace as one, so that a kill or a second process at any moment leaves all of the old
 * or all of the new.
 *
 * A change is staged in a folder of its own, and committed by renaming that folder to `pending`, which fails while
 * another is there. Whoever finds a pending change finishes it, whether its owner is dead or only slow, so no process
 * waits and none has to judge if another is alive. That is safe because each step is a rename that can succeed only
 * once: either its source is then gone, or the folder that it moves into is.
 *
 * @module
 */
import { causeOf, codeOf, SkillsError } from "./errors.ts";
import { ifPossible, ifPresent, readText, uniqueName, writeAtomically } from "./files.ts";
import { os } from "./os.ts";
import { below, dirname, join } from "./paths.ts";
import { STAGING_FOLDER } from "./workspace.ts";

/** Puts something at a path, takes away what is there, or both. */
export interface Step {
  /** Absolute, and in the workspace. */
  path: string;
  /** Writes the new file or folder at the place that it is given. */
  write?(at: string): void;
  /** Where to keep what was at the path. Without this it is deleted. */
  keepAt?: string;
}

/** A change, worked out from the workspace as it is. */
export interface Plan {
  steps: Step[];
  /** A file, and the text that the plan assumes it to have. Every change rewrites it, so it reveals any other. */
  guard: { path: string; text: string | undefined };
  /** Whether the change has been made, perhaps by another process on our behalf. */
  isDone(): boolean;
}

interface Journal {
  /** Binds the journal to the very files that were staged, so that one that comes with a clone is never obeyed. */
  seal: string;
  guard: { path: string; text?: string };
  steps: { path: string; keepAt?: string; clears: boolean }[];
}

const ABANDONED_MS = 10 * 60 * 1000;
const MOST_ATTEMPTS = 200;

const exists = (path: string): boolean => ifPresent(() => os.lstat(path)) !== undefined;
const move = (from: string, to: string): void => ifPresent(() => os.rename(from, to));

function sealOf(folder: string): string | undefined {
  const stat = ifPresent(() => os.lstat(join(folder, "seal")));
  return stat && `${stat.inode}:${Math.floor(stat.modified)}`;
}

/** Finishes the workspace's pending change, if there is one. */
export function finishPending(workspace: string): void {
  const staging = join(workspace, STAGING_FOLDER);
  const pending = join(staging, "pending");
  for (const { name } of ifPresent(() => os.list(pending)) ?? []) {
    const own = join(pending, name);
    const journal: Journal | undefined = ifPossible(() => JSON.parse(readText(join(own, "journal"))!));
    const seal = sealOf(own);
    if (!exists(own)) continue;
    if (!journal || journal.seal !== seal) throw new Error(`${pending} was not made here. Remove it`);
    const isCurrent = readText(join(workspace, journal.guard.path)) === journal.guard.text;
    move(join(own, "undecided"), join(own, isCurrent ? "go" : "stale"));
    if (exists(join(own, "go"))) carryOut(journal, own, workspace);
    const done = join(staging, `done-${uniqueName()}`);
    move(own, done);
    ifPossible(() => os.remove(done));
  }
  ifPossible(() => os.removeEmpty(pending));
}

function carryOut({ steps }: Journal, own: string, workspace: string): void {
  steps.forEach(({ path, keepAt, clears }, index) => {
    const [open, closed] = [join(own, `${index}.open`), join(own, `${index}.closed`)];
    if (clears) move(join(workspace, path), join(open, "old"));
    move(open, closed);
    move(join(own, `${index}.new`), join(workspace, path));
    if (keepAt) move(join(closed, "old"), join(workspace, keepAt));
  });
}

function stage({ steps, guard }: Plan, workspace: string, own: string): void {
  os.makeFolders(join(own, "undecided"));
  writeAtomically(join(own, "seal"), "", { durable: false });
  const relative = (path: string): string => below(workspace, path)!;
  // A folder that we cannot move things into must show now, while nothing has changed.
  for (const parent of new Set(steps.flatMap(({ path, keepAt }) => [path, keepAt ?? path].map(dirname)))) {
    os.makeFolders(parent);
    const probe = join(parent, `.skills-${uniqueName()}.tmp`);
    os.makeFolders(join(own, "probe"));
    os.rename(join(own, "probe"), probe);
    os.remove(probe);
  }
  const journal: Journal = {
    seal: sealOf(own)!,
    guard: { path: relative(guard.path), text: guard.text },
    steps: steps.map(({ path, write, keepAt }, index) => {
      os.makeFolders(join(own, `${index}.open`));
      write?.(join(own, `${index}.new`));
      // A file can be replaced in one move, which leaves no moment without it.
      const clears = keepAt !== undefined || !write || ifPresent(() => os.lstat(path).kind) === "folder";
      return { path: relative(path), keepAt: keepAt && relative(keepAt), clears };
    }),
  };
  writeAtomically(join(own, "journal"), JSON.stringify(journal));
}

/** Removes what killed processes staged long ago, and the staging folder itself if nobody is using it. */
export function tidyStaging(workspace: string): void {
  const staging = join(workspace, STAGING_FOLDER);
  ifPossible(() => {
    for (const { name } of os.list(staging)) {
      const isOld = /^(?:stage|done)-/.test(name) && Date.now() - os.lstat(join(staging, name)).changed > ABANDONED_MS;
      if (isOld || name.startsWith("done-")) os.remove(join(staging, name));
    }
    os.removeEmpty(staging);
  });
}

function commit(plan: Plan, workspace: string): void {
  const staging = join(workspace, STAGING_FOLDER);
  const id = uniqueName();
  const holder = join(staging, `stage-${id}`);
  try {
    os.makeFolders(join(holder, id));
    // Neither git nor our own walk should take a staged skill for the project's.
    writeAtomically(join(holder, id, ".gitignore"), "*\n", { durable: false });
    stage(plan, workspace, join(holder, id));
    os.rename(holder, join(staging, "pending"));
  } catch (error) {
    ifPossible(() => os.remove(holder));
    // Another change is pending, or its owner has just tidied the staging folder away.
    const isRace = /^(?:ENOTEMPTY|EEXIST|ENOENT)$/.test(codeOf(error) ?? "") || exists(join(staging, "pending"));
    if (!isRace) throw error;
  }
}

/** Makes a change. `plan` is called again whenever another process has got in first, and gives nothing if there is no change. */
export async function transact(workspace: string, plan: () => Promise<Plan | undefined>): Promise<void> {
  try {
    const kind = ifPresent(() => os.lstat(join(workspace, STAGING_FOLDER)).kind);
    if (kind && kind !== "folder") throw new Error(`${STAGING_FOLDER} is in the way. Remove it`);
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      finishPending(workspace);
      const planned = await plan();
      if (!planned) return;
      commit(planned, workspace);
      finishPending(workspace);
      if (planned.isDone()) return;
      await new Promise((resolve) => setTimeout(resolve, Math.random() * 20));
    }
    throw new Error("a file is in the way, or other processes keep changing it");
  } catch (error) {
    throw error instanceof SkillsError
      ? error
      : new SkillsError("system", `the workspace cannot be changed: ${causeOf(error)}`);
  } finally {
    tidyStaging(workspace);
  }
}
