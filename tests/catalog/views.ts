import { relative } from "node:path";
import type { CatalogOptions, Diagnostic } from "../../mod.ts";
import type { Project } from "../support/project.ts";

/** Each diagnostic as `file severity rule`, with its file relative to the project. */
export function brief(project: Project, diagnostics: Diagnostic[]) {
  return diagnostics.map(({ file, severity, rule }) => `${relative(project.dir, file)} ${severity} ${rule}`);
}

/** What `discover` gives: each name with its file, and the diagnostics in brief. */
export async function listed(project: Project, options: CatalogOptions = {}) {
  const { skills, diagnostics } = await (await project.open(options)).discover();
  return {
    files: Object.fromEntries(skills.map(({ name, file }) => [name, relative(project.dir, file)])),
    faults: brief(project, diagnostics),
  };
}

/** The names that `discover` lists. */
export async function names(project: Project, options: CatalogOptions = {}) {
  return Object.keys((await listed(project, options)).files);
}
