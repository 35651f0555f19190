/**
 * Checks the parser and the five core commands against real skills.
 *
 *     deno run -A scripts/check_corpus.ts CORPUS_DIR
 *
 * CORPUS_DIR holds a folder for each repository, and an `expected.jsonl` with a line for each skill file: its `file`
 * and, where a strict YAML reader finds them, its `name` and `description`.
 */
import { basename, dirname, join, relative, resolve } from "node:path";
import {
  type DiscoverResult,
  type IndexResult,
  type LoadResult,
  parseSkill,
  type TouchResult,
  type ValidateResult,
} from "../mod.ts";

interface Expected {
  file: string;
  name?: string | null;
  description?: string | null;
}

type Fate = "listed" | "shadowed" | "diagnosed" | "nested" | "copy" | "lost";

/** Runs a command in one repository, and gives the JSON that it printed. */
type Run = <Result>(...args: string[]) => Promise<Result>;

const CLI = join(import.meta.dirname!, "..", "cli.ts");

function read(file: string): string {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(file));
}

function checkParser(corpus: string, rows: Expected[]): string[] {
  const known = rows.filter(({ name, description }) => name && description);
  const wrong = known.filter(({ file, name, description }) => {
    const { skill } = parseSkill(read(join(corpus, file)), file);
    return skill?.name !== name || skill?.description !== description;
  });
  console.log(`parseSkill: ${known.length - wrong.length} of ${known.length} names and descriptions match`);
  return wrong.map(({ file }) => `${file}: another name or description`);
}

function runner(cwd: string, scratch: string): Run {
  const env = { SKILLS_STATE_DIR: join(scratch, "state"), SKILLS_CACHE_DIR: join(scratch, "cache") };
  return async (...args) => {
    const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", CLI, ...args, "--all", "--no-builtin", "--json"],
      cwd,
      env,
    }).output();
    const [out = "", err = ""] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
    // Real repositories hold broken skills, for which validate exits with 1.
    if (code > (args[0] === "validate" ? 1 : 0)) throw new Error(`${args[0]} exited with ${code}: ${err || out}`);
    return JSON.parse(out);
  };
}

/** What became of each skill file. */
function fates(repository: string, files: string[], { skills, diagnostics }: DiscoverResult): Map<string, Fate> {
  // A root may be a link to the folder that holds the files.
  const real = (file: string): string => {
    try {
      return Deno.realPathSync(resolve(repository, file));
    } catch {
      return file;
    }
  };
  const listed = new Set(skills.map(({ file }) => real(file)));
  const shadowed = new Set(diagnostics.filter(({ rule }) => rule === "name-shadowed").map(({ file }) => real(file)));
  const diagnosed = new Set(diagnostics.map(({ file }) => real(file)));
  const texts = new Set([...listed].map(read));
  // A SKILL.md directly in a root hides nothing.
  const folders = new Set(files.filter((file) => /^skill\.md$/i.test(basename(file))).map(dirname));
  const isInSkill = (folder: string): boolean =>
    folder !== repository && ((folders.has(folder) && basename(folder) !== "skills") || isInSkill(dirname(folder)));
  const fate = (file: string): Fate => {
    if (listed.has(file)) return "listed";
    if (shadowed.has(file)) return "shadowed";
    if (diagnosed.has(file)) return "diagnosed";
    if (dirname(file) !== repository && isInSkill(dirname(dirname(file)))) return "nested";
    return texts.has(read(file)) ? "copy" : "lost";
  };
  return new Map(files.map((file) => [file, fate(real(file))]));
}

/** The promises that `validate`, `index`, `show` and `touch` break on a catalog. */
async function checkCommands(run: Run, { skills }: DiscoverResult): Promise<string[]> {
  const names = skills.map(({ name }) => name);
  const invocable = skills.filter(({ modelInvocable }) => modelInvocable).map(({ name }) => name);
  const favourite = invocable.at(-1);
  if (favourite === undefined) return ["no skill to index"];
  const { checked } = await run<ValidateResult>("validate");
  const first = await run<IndexResult>("index");
  const { touched } = await run<TouchResult>("touch", ...names);
  const shown = await run<LoadResult>("show", favourite);
  const next = await run<IndexResult>("index");
  const promises = {
    "validate checks every listed skill": checked >= skills.length,
    "index keeps to its budget": [first, next].every(({ tokens, budget }) => tokens > 0 && tokens <= budget),
    "index accounts for every skill":
      first.included.length + first.namedOnly.length + first.omitted.length === invocable.length,
    "touch records every skill": touched.length === names.length,
    "show gives the body": shown.ok && shown.skill.content.trim() !== "",
    "index starts with the skill last shown": next.included[0] === favourite,
  };
  return Object.entries(promises).filter(([, isKept]) => !isKept).map(([promise]) => `not true: ${promise}`);
}

async function checkRepository(repository: string, files: string[]): Promise<string[]> {
  const scratch = Deno.makeTempDirSync({ prefix: "skills-corpus-" });
  try {
    const run = runner(repository, scratch);
    const catalog = await run<DiscoverResult>("discover");
    const byFate = Map.groupBy(fates(repository, files, catalog), ([, fate]) => fate);
    const counts = [...byFate].map(([fate, group]) => `${group.length} ${fate}`).join(", ");
    console.log(`${basename(repository)}: ${files.length} files: ${counts}`);
    const lost = (byFate.get("lost") ?? []).map(([file]) => `${relative(repository, file)} is left out silently`);
    return [...lost, ...await checkCommands(run, catalog)];
  } catch (error) {
    return [String(error)];
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}

function readExpected(corpus: string): Expected[] {
  try {
    return read(join(corpus, "expected.jsonl")).trim().split("\n").map((line) => JSON.parse(line));
  } catch (error) {
    console.error(`Cannot read expected.jsonl in ${corpus}: ${error instanceof Error ? error.message : error}`);
    Deno.exit(2);
  }
}

if (Deno.args.length !== 1) {
  console.error("Usage: deno run -A scripts/check_corpus.ts CORPUS_DIR");
  Deno.exit(2);
}
const rows = readExpected(Deno.args[0]!);
const corpus = Deno.realPathSync(Deno.args[0]!);
const faults = checkParser(corpus, rows);
for (const [name, group] of Map.groupBy(rows, ({ file }) => file.split("/")[0]!)) {
  const found = await checkRepository(join(corpus, name), group.map(({ file }) => join(corpus, file)));
  faults.push(...found.map((fault) => `${name}: ${fault}`));
}
for (const fault of faults) console.error(fault);
console.log(`${faults.length} faults`);
Deno.exit(faults.length > 0 ? 1 : 0);
