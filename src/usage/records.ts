/** The lines of a history file, version 1. Times are milliseconds since 1970. */
export type HistoryRecord =
  /** Skills were used: now, or at a time that the caller `stated`. */
  | { type: "use"; at: number; names: string[]; stated?: true }
  /** An index met these skills for the first time. */
  | { type: "seen"; at: number; names: string[] }
  /** A person accepted these skills, which puts them at the top without being a use. */
  | { type: "arrival"; at: number; names: string[] }
  /** The records below sum up older ones. */
  | { type: "total"; at: number; name: string; uses: number; rank: number }
  | { type: "sighting"; at: number; names: string[]; rank: number | null }
  | { type: "recent"; times: number[]; names: string[] }
  /** Closes a summary, and carries on its ranking clock. */
  | { type: "end"; at: number };

/** The range of a `Date`. */
const MAX_TIME = 8.64e15;

function isTime(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) <= MAX_TIME;
}

function isNames(value: unknown): boolean {
  return Array.isArray(value) && value.every((name) => typeof name === "string");
}

function isRecord(value: Record<string, unknown> | null): value is HistoryRecord {
  switch (value?.type) {
    case "use":
    case "seen":
    case "arrival":
      return isTime(value.at) && isNames(value.names);
    case "sighting":
      return isTime(value.at) && isNames(value.names) && (value.rank === null || isTime(value.rank));
    case "total":
      return isTime(value.at) && isTime(value.rank) && typeof value.name === "string" && Number.isInteger(value.uses);
    case "recent":
      return isNames(value.names) && Array.isArray(value.times) && value.times.every(isTime);
    case "end":
      return isTime(value.at);
    default:
      return false;
  }
}

/** The records in a history file's text. A line that is torn, or of a kind that we do not know, is skipped. */
export function parseRecords(text: string): HistoryRecord[] {
  const records: HistoryRecord[] = [];
  for (const line of text.split("\n")) {
    if (!line.startsWith("{")) continue;
    try {
      const value = JSON.parse(line);
      if (isRecord(value)) records.push(value);
    } catch {
      // A torn line was never acknowledged to its writer.
    }
  }
  return records;
}
