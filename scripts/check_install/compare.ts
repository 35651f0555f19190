import assert from "node:assert/strict";
import { join } from "node:path";
import { Machine, type Outcome } from "./machine.ts";
import { libraryProgram, PROJECT } from "./samples.ts";
import { SOURCE } from "./source.ts";

/** A call of the command, and enough of its right answer that two installs cannot agree on a wrong one. */
interface Call {
  args: string[];
  code: number;
  prints: RegExp;
}

const CALLS: readonly Call[] = [
  { args: ["validate", ".claude"], code: 0, prints: /1 skill/ },
  { args: ["validate"], code: 1, prints: /unquoted-value/ },
  { args: ["validate", "--json"], code: 1, prints: /"checked": ?2/ },
  { args: ["index", "--budget", "4000"], code: 0, prints: /- deploy: .*café[^]*- write-skill: / },
  { args: ["show", "write-skill"], code: 0, prints: /SKILL\.md/ },
  { args: ["index", "--budget", "150", "--json"], code: 0, prints: /"included": ?\[\s*"write-skill"/ },
  { args: ["discover", "--no-builtin", "--no-history", "--root", "plugins/*/skills"], code: 0, prints: /deploy/ },
  { args: ["show", "deplyo"], code: 1, prints: /Did you mean 'deploy'/ },
  { args: ["index", "--bugdet", "1"], code: 2, prints: /--budget/ },
  { args: ["--help"], code: 0, prints: /validate/ },
];

const expected = await answersOfSource();

/** Asserts that the installed command gives the exit codes, stdout and stderr that the source gives under Deno. */
export async function assertCommandWorks(machine: Machine, command: string[]): Promise<void> {
  assert.deepEqual(await callAll(machine, command), expected.command);
}

/** Asserts the same of a program that imports the library as `specifier`. `runner` comes before its file name. */
export async function assertLibraryWorks(machine: Machine, runner: string[], specifier: string): Promise<void> {
  assert.equal(await runLibrary(machine, runner, specifier), expected.library);
}

async function callAll(machine: Machine, command: string[]): Promise<Outcome[]> {
  machine.write(PROJECT);
  // Uses recorded by an earlier round would reorder the index.
  machine.env.SKILLS_STATE_DIR = Deno.makeTempDirSync({ dir: machine.dir });
  const outcomes: Outcome[] = [];
  for (const { args, code, prints } of CALLS) {
    const outcome = await machine.attempt([...command, ...args]);
    const printed = outcome.stdout + outcome.stderr;
    assert.ok(outcome.code === code && prints.test(printed), `'${args.join(" ")}' gave ${outcome.code}\n${printed}`);
    outcomes.push(outcome);
  }
  return outcomes;
}

async function runLibrary(machine: Machine, runner: string[], specifier: string): Promise<string> {
  machine.write({ ...PROJECT, "program.mjs": libraryProgram(specifier) });
  return (await machine.run([...runner, "program.mjs"])).stdout;
}

async function answersOfSource(): Promise<{ command: Outcome[]; library: string }> {
  using machine = new Machine("deno");
  const deno = ["deno", "run", "-q", "-A", "--config", join(SOURCE, "deno.json")];
  const library = await runLibrary(machine, deno, join(SOURCE, "mod.ts"));
  assert.match(library, /"write-skill"[^]*SKILL\.md[^]*"unquoted-value"[^]*"refused": "usage"/);
  return { command: await callAll(machine, [...deno, join(SOURCE, "cli.ts")]), library };
}
