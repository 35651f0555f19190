import { LOCK_FILE, lockText, type Origin, readLock } from "../catalog/lock.ts";
import type { Scope } from "../catalog/roots.ts";
import { ifPresent, readText, writeAtomically } from "../system/files.ts";
import { os } from "../system/os.ts";
import { join } from "../system/paths.ts";
import { type Step, transact } from "../system/transaction.ts";
import { STAGING_FOLDER } from "../system/workspace.ts";
import { exists } from "./places.ts";

/** What to change for one skill: its files, and its entry in the lock file, which goes if there is no `origin`. */
export interface Entry {
  name: string;
  origin: Origin | undefined;
  steps: Step[];
}

/**
 * Changes skills and the lock file together. `decide` looks at the workspace and at the lock file's entries; it is
 * asked again if another process changes them first.
 */
export async function changeSkills<Result>(
  { workspace }: Scope,
  decide: (origins: ReadonlyMap<string, Origin>) => Promise<{ entries: Entry[]; result: Result }>,
): Promise<Result> {
  const path = join(workspace, LOCK_FILE);
  let decided: Result;
  await transact(workspace, async () => {
    const guard = { path, text: readText(path) };
    const origins = readLock(workspace);
    const { entries, result } = await decide(origins);
    decided = result;
    // What was seen while another change was going in may be half of it, so even "nothing to do" is checked.
    if (entries.length === 0) {
      return readText(path) === guard.text && !isChanging(workspace)
        ? undefined
        : { steps: [], guard, isDone: () => false };
    }
    for (const { name, origin } of entries) origin ? origins.set(name, origin) : origins.delete(name);
    const like = ifPresent(() => os.stat(path));
    const steps = entries.flatMap(({ steps }) => steps);
    function isDone(): boolean {
      const now = readLock(workspace);
      const isRecorded = entries.every(({ name, origin }) => JSON.stringify(now.get(name)) === JSON.stringify(origin));
      return isRecorded &&
        steps.every((step) => (step.keepAt === undefined || exists(step.keepAt)) && exists(step.path) === !!step.write);
    }
    return {
      guard,
      isDone,
      steps: [...steps, { path, write: (at) => writeAtomically(at, lockText(origins), { like }) }],
    };
  });
  return decided!;
}

function isChanging(workspace: string): boolean {
  return exists(join(workspace, STAGING_FOLDER, "pending"));
}
