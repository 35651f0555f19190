import { join } from "node:path";
import { CHECKOUT, type Project } from "../support/project.ts";

/** Runs the command with a fault from `fault.ts`. Preloading needs Deno, whichever build the other tests run. */
export async function runFaulty(project: Project, call: string, fault: object, env = {}) {
  const preload = join(import.meta.dirname!, "fault.ts");
  const { code, signal, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--preload", preload, join(CHECKOUT, "cli.ts"), ...call.split(" ")],
    cwd: project.dir,
    clearEnv: true,
    env: { ...project.env, ...env, FAULT: JSON.stringify(fault) },
  }).output();
  const decoder = new TextDecoder();
  return { code, isKilled: signal === "SIGKILL", stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

export const namesIn = (folder: string) => Array.from(Deno.readDirSync(folder), ({ name }) => name).sort();

/** The folder of a project's history, once something has been recorded. */
export function historyFolder(project: Project) {
  const all = join(project.stateDir, "history-v1");
  return join(all, namesIn(all)[0]);
}

/** Fills the current log, so that the next record starts a compaction. */
export function fillLog(project: Project, generation: number) {
  Deno.writeTextFileSync(join(historyFolder(project), `${generation}.log`), "\n".repeat(140_000), { append: true });
}

/** How often a skill has been used, and the rules of the diagnostics that came with that answer. */
export async function usesOf(project: Project, name: string) {
  const { skills, diagnostics } = await project.json(["discover"]);
  return [skills.find((skill) => skill.name === name).uses, ...diagnostics.map(({ rule }) => rule)];
}
