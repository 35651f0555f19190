import { nameAtPath, recordUse, type Session } from "../../api/session.ts";
import { statOf } from "../../system/files.ts";
import { resolve } from "../../system/paths.ts";
import type { Activity } from "./event.ts";

const MOST_ERRORS = 10;
const MESSAGE_LENGTH = 600;

async function recordUses(session: Session, skills: string[], read: string[]): Promise<void> {
  const listing = await session.scanner.list();
  // A host may put a slash, or its plugin's name, in front.
  const spellings = skills.map((skill) =>
    [skill, skill.replace(/^\/|^.*:/g, "")].find((name) => listing.skills.has(name))
  );
  const names = [...spellings, ...read.map((path) => nameAtPath(session, listing, path))];
  const [failure] = recordUse(
    session,
    [...new Set(names)].filter((name): name is string => listing.skills.has(name ?? "")),
    "warning",
  );
  if (failure) throw new Error(failure.message);
}

async function errorsIn({ options }: Session, paths: string[]): Promise<string> {
  const { validate } = await import("../../api/validate.ts");
  const errors = (await validate({ ...options, paths })).diagnostics.filter(({ severity }) => severity === "error");
  const lines = errors.slice(0, MOST_ERRORS).map(({ file, line, column, message }) =>
    `${file}:${line}:${column}: ${message}`.slice(0, MESSAGE_LENGTH)
  );
  if (errors.length > MOST_ERRORS) lines.push(`and ${errors.length - MOST_ERRORS} more.`);
  return errors.length === 0 ? "" : `The skill that you edited has errors. Mend them:\n${lines.join("\n")}\n`;
}

/** Records the skills that a tool call used, and gives the errors of those that it edited. */
export async function afterTool(session: Session, { skills, commands, ...named }: Activity): Promise<string> {
  const { cwd } = session.scope;
  const filesIn = commands.length > 0 ? (await import("./shell.ts")).filesIn : undefined;
  const all = [named, ...commands.map((command) => filesIn!(command, cwd))];
  const files = (kind: "read" | "edited"): string[] =>
    [...new Set(all.flatMap((touched) => touched[kind]).map((path) => resolve(cwd, path)))].filter((path) =>
      statOf(path)?.kind === "file"
    );
  const [read, edited] = [files("read"), files("edited")];
  if (skills.length + read.length > 0) await recordUses(session, skills, read);
  return edited.length > 0 ? errorsIn(session, edited) : "";
}
