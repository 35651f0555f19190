import type { Context } from "../context.ts";

/** Proposes values for a flag or an argument. */
export type Proposer = (this: Context, partial: string) => string[] | Promise<string[]>;

/** Leaves the completion of a path to the shell. */
export const paths: Proposer = function (): string[] {
  if (this.completion) this.completion.wantsFiles = true;
  return [];
};

/** The names in the catalog that the command line has chosen so far. */
export const skillNames: Proposer = async function (partial: string): Promise<string[]> {
  const names = await this.completion?.skillNames() ?? [];
  return names.filter((name) => name.startsWith(partial));
};

/** {@link skillNames}, or a path if none of them fits. */
export const skillNamesOrPaths: Proposer = async function (partial: string): Promise<string[]> {
  const names = await skillNames.call(this, partial);
  return names.length > 0 ? names : paths.call(this, partial);
};

/** Proposes from a fixed list, which is loaded only then. */
export function oneOfThese(load: () => readonly string[] | Promise<readonly string[]>): Proposer {
  return async (partial) => (await load()).filter((word) => word.startsWith(partial));
}
