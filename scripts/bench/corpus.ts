import { dirname, join } from "node:path";
import { parseSkill } from "../../mod.ts";

/** A real skill's text, cut around its `name` line so that copies can have names of their own. */
export interface Source {
  beforeName: string;
  afterName: string;
  /** The folder of its resources. */
  dir: string;
}

const NAME_LINE = /^name:.*$/m;

/** The text of `source` as a skill called `name`. */
export function renamed(source: Source, name: string): string {
  return `${source.beforeName}name: ${name}${source.afterName}`;
}

/** Reads every skill below `dir` that makes a sound copy, in the order of their paths. */
export function readCorpus(dir: string): Source[] {
  const sources: Source[] = [];
  for (const file of [...skillFiles(dir)].sort()) {
    const text = Deno.readTextFileSync(file);
    const line = NAME_LINE.exec(text);
    if (line === null) continue;
    const source = {
      beforeName: text.slice(0, line.index),
      afterName: text.slice(line.index + line[0].length),
      dir: dirname(file),
    };
    if (copiesSoundly(source)) sources.push(source);
  }
  if (sources.length === 0) throw new Error(`found no usable SKILL.md below ${dir}`);
  return sources;
}

// Tolerated faults stay in, because real catalogs have them and they cost time to read.
function copiesSoundly(source: Source): boolean {
  const { skill } = parseSkill(renamed(source, "copy"), "skills/copy/SKILL.md");
  return skill !== null && skill.name === "copy" && skill.content.trim() !== "";
}

function* skillFiles(dir: string): Generator<string> {
  for (const entry of Deno.readDirSync(dir)) {
    const path = join(dir, entry.name);
    if (entry.isDirectory) yield* skillFiles(path);
    else if (entry.isFile && entry.name === "SKILL.md") yield path;
  }
}
