import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Random } from "../check_lint/random.ts";
import { type Draft, render, utf8 } from "./draft.ts";
import { MUTATIONS } from "./mutations.ts";
import type { Probe } from "./record.ts";

/** A line of the corpus's `expected.jsonl`. */
interface Original {
  file: string;
  yaml: string;
  name: unknown;
  description: unknown;
}

/** Makes odd files from real skills, by folder name. Every kind of mutation is used before any repeats. */
export function mutate(corpus: string, count: number, seed: number): Record<string, Probe> {
  const random = new Random(seed);
  const drafts = random.shuffled(readOriginals(corpus)).values().flatMap((original, index) =>
    draftOf(corpus, original, index) ?? []
  ).take(count).toArray();
  if (drafts.length < count) throw new Error(`${corpus} has only ${drafts.length} usable skills, expected ${count}`);

  const kinds = Object.keys(MUTATIONS);
  let unused: string[] = [];
  return Object.fromEntries(drafts.map((draft) => {
    if (unused.length === 0) unused = random.shuffled(kinds);
    const folder = draft.name;
    const chosen = new Set([unused.pop()!, ...random.pick([true, false, false]) ? [random.pick(kinds)] : []]);
    for (const kind of chosen) MUTATIONS[kind]!(draft, random);
    const bytes = render(draft);
    return [folder, {
      what: [...chosen].join(" + "),
      meant: { name: draft.name, description: draft.description },
      ...isUtf8(bytes) ? { text: bytes.toString() } : { base64: bytes.toString("base64") },
    }];
  }));
}

function readOriginals(corpus: string): Original[] {
  const list = join(corpus, "expected.jsonl");
  if (!existsSync(list)) throw new Error(`${corpus} is no corpus: it has no expected.jsonl`);
  return Deno.readTextFileSync(list).split("\n").filter((line) => line !== "").map((line) => JSON.parse(line));
}

/** The skill under a name that `index` makes unique, or nothing if it is odd already. */
function draftOf(corpus: string, { file, yaml, name, description }: Original, index: number): [Draft] | undefined {
  if (yaml !== "valid" || typeof name !== "string" || typeof description !== "string") return;
  const parts = Deno.readTextFileSync(join(corpus, file)).match(/^---\n(.*?)\n---\n(.*)$/s);
  const entries = parts?.[1]?.split(/\n(?=[\w-]+:)/) ?? [];
  const descriptionEntry = entries.find((entry) => entry.startsWith("description:"));
  if (!parts || descriptionEntry === undefined || !/^[a-z][a-z0-9-]*$/.test(name)) return;
  const unique = `${name.slice(0, 40).replace(/-+$/, "")}-${index}`;
  return [{
    name: unique,
    description,
    above: [],
    nameEntry: `name: ${unique}`,
    descriptionEntry,
    below: entries.filter((entry) => !/^(name|description):/.test(entry)),
    open: "---",
    close: "---",
    body: parts[2]!,
    edits: [],
    encode: utf8,
  }];
}
