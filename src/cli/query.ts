import { MOST_QUERY_BYTES, queryTooLong } from "../api/arguments.ts";
import { readStdin } from "../system/input.ts";

/** A query as the command line gives it: `-` stands for stdin. */
export function readQuery(typed: string): string {
  if (typed !== "-") return typed;
  const bytes = readStdin(MOST_QUERY_BYTES);
  if (bytes.length > MOST_QUERY_BYTES) throw queryTooLong();
  return new TextDecoder().decode(bytes);
}
