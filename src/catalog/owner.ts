import { ifPossible } from "../system/files.ts";
import { os } from "../system/os.ts";
import { dirname, isWithin } from "../system/paths.ts";
import type { Entry } from "./entry.ts";

/** The entry whose file, folder or resource an absolute path is, directly or through links. */
export function findOwner(entries: Entry[], path: string): Entry | undefined {
  const real = ifPossible(() => os.realPath(path));
  if (real === undefined) return undefined;
  const own = entries.find((entry) => entry.real === real);
  if (own) return own;
  const holders = entries.filter((entry) =>
    entry.dir !== null && (isWithin(entry.dir, path) || isWithin(dirname(entry.real), real))
  );
  // The folder of a `SKILL.md` directly in a root holds other skills, which come first.
  return holders.find(({ placeName }) => placeName !== undefined) ?? holders[0];
}
