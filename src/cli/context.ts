import type { CommandContext } from "../deps/stricli.ts";

/** What a command may use and set besides its arguments. */
export interface Context extends CommandContext {
  outcome: { exitCode: number };
  /** Present while a shell asks what could come next. */
  completion?: { wantsFiles: boolean; skillNames(): Promise<string[]> };
}
