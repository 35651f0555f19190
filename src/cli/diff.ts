import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "../deps/diff.ts";
import { maskCredentials } from "../skill/credentials.ts";

/** Past this many changed lines, finding the shortest diff takes seconds and nobody reads it. */
const MOST_EDITS = 4000;

/** A unified diff of one file, which `git apply` takes unless a credential had to be masked in it. */
export function unifiedDiff(path: string, before: string, after: string): string {
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY, maxEditLength: MOST_EDITS };
  const [from, to] = [before, after].map(maskCredentials);
  return createTwoFilesPatch(`a/${path}`, `b/${path}`, from!, to!, undefined, undefined, options) ??
    `${JSON.stringify(path)} differs in more than ${MOST_EDITS} lines\n`;
}
