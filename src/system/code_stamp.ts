import { ifPossible, listSorted } from "./files.ts";
import { os } from "./os.ts";
import { child } from "./paths.ts";

function stampsBelow(folder: string): string[] {
  return listSorted(folder).flatMap(({ name, kind }) => {
    if (kind === "folder") return stampsBelow(child(folder, name));
    const { size, modified, changed } = os.stat(child(folder, name));
    return `${name}:${size}:${modified}:${changed}`;
  });
}

/**
 * A text that changes whenever this program's code does, for caches of results that any edit of a rule could change.
 * There is none if the code is not on disk, or may not be read.
 */
export function codeStamp(): string | undefined {
  const folder = os.codeFolder;
  return folder && os.may("read", folder) ? ifPossible(() => stampsBelow(folder).join("\n")) : undefined;
}
