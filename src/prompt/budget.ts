/** What one skill costs, in tokens. */
export interface Item {
  entry: number;
  name: number;
  isUsed: boolean;
}

/** What the rest of an index costs, in tokens. The costs of the last line are upper bounds. */
export interface Frame {
  /** The opening and the closing. */
  fixed: number;
  /** The line of names, without the names. */
  namesLine: number;
  countLine: number;
}

/** What becomes of a skill. */
export type Fate = "included" | "namedOnly" | "omitted";

const NAMES_SHARE = 0.1;
const NEVER_USED_SHARE = 0.25;

function sum(items: Item[], cost: (item: Item) => number): number {
  return items.reduce((total, item) => total + cost(item), 0);
}

/** Shares a budget out among skills that come best first, and gives the fate of each. */
export function allot(items: Item[], frame: Frame, budget: number): Fate[] {
  let room = budget - frame.fixed;
  if (sum(items, ({ entry }) => entry) <= room) return items.map(() => "included");

  const fates = items.map((): Fate => "omitted");
  const namesShare = Math.floor(budget * NAMES_SHARE);
  let namesLeft = sum(items, ({ name }) => name);
  const reserve = (names: number): number => Math.max(frame.countLine, Math.min(namesShare, frame.namesLine + names));

  function include(index: number): boolean {
    const { entry, name } = items[index]!;
    if (fates[index] === "included" || entry + reserve(namesLeft - name) > room) return false;
    fates[index] = "included";
    room -= entry;
    namesLeft -= name;
    return true;
  }

  // Newcomers rank first, so without a cap a bulk install would evict the skills in daily use.
  const leftByUsed = room - reserve(namesLeft) - sum(items, ({ entry, isUsed }) => isUsed ? entry : 0);
  let neverUsedRoom = Math.max(budget * NEVER_USED_SHARE, leftByUsed);
  items.forEach(({ entry, isUsed }, index) => {
    if (isUsed) include(index);
    else if (entry <= neverUsedRoom && include(index)) neverUsedRoom -= entry;
  });
  items.forEach((_, index) => include(index));

  let namesRoom = Math.min(namesShare, room) - frame.namesLine;
  items.forEach(({ name }, index) => {
    if (fates[index] === "included" || name > namesRoom) return;
    fates[index] = "namedOnly";
    namesRoom -= name;
  });
  return fates;
}
