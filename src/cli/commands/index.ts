import type { LazyIndex } from "../../api/indexer.ts";
import { buildCommand, type Command } from "../../deps/stricli.ts";
import type { IndexFormat } from "../../prompt/formats.ts";
import type { IndexOrder } from "../../prompt/index.ts";
import type { Context } from "../context.ts";
import { choice, docs, numeric, openFor, SHARED_FLAGS, type SharedFlags, valued } from "../flags.ts";
import { printJson } from "../json.ts";
import { printBriefly, tally } from "../reporters/brief.ts";
import { counted, note, printContent } from "../terminal.ts";

interface Flags extends SharedFlags {
  budget?: number;
  format?: IndexFormat;
  order?: IndexOrder;
  instruction?: string;
}

function printNotes({ included, namedOnly, omitted, budget, diagnostics }: LazyIndex): void {
  const cut = namedOnly.length + omitted.length;
  if (cut > 0) {
    const all = counted(included.length + cut, "skill");
    note(
      `${cut} of ${all} did not fit in ${budget} tokens: ${namedOnly.length} named only, ${omitted.length} left out.`,
    );
  }
  const inFiles = diagnostics.filter(({ stage }) => stage === "discover");
  if (inFiles.length > 0) {
    note(`${tally(inFiles)} in skill files that are not listed. Run 'skills discover' with the same flags to see why.`);
  }
  printBriefly(diagnostics.filter(({ stage }) => stage !== "discover"));
}

/** `skills index` */
export const indexCommand: Command<Context> = buildCommand({
  docs: docs(
    "Print the catalog for a prompt, within a budget of tokens",
    "The most recently used skills\ncome first. Those that do not fit are named, then counted.",
    "skills index --budget 4000",
    "skills index --format xml --order name",
  ),
  parameters: {
    flags: {
      budget: numeric("TOKENS", "A hard limit on the whole output, in o200k_base (default 4000)"),
      format: choice(["markdown", "xml"], "How to write it (default markdown)"),
      order: choice(["recent", "name"], "How to print the chosen skills (default recent)"),
      instruction: valued("TEXT", "Replace the opening line, which says how to load a skill"),
      ...SHARED_FLAGS,
    },
  },
  async func(this: Context, flags: Flags): Promise<void> {
    const { Indexer, toIndexResult } = await import("../../api/indexer.ts");
    const session = await openFor(flags);
    const { budget, format, order, instruction } = flags;
    const index = await new Indexer(session).index(await session.scanner.list(), {
      budget,
      format,
      order,
      instruction,
    });
    if (flags.json) return printJson(await toIndexResult(index));
    printContent(index.text);
    printNotes(index);
  },
});
