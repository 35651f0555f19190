/** Why a call was refused as a whole. Members may be added. */
export type ErrorCode = "usage" | "missing_path" | "bad_config" | "no_skills" | "source_unavailable" | "system";

/**
 * Thrown for a call that is wrong, such as a negative budget or a root that does not exist. A bad skill file is never
 * thrown: it comes back as a diagnostic.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { openCatalog, SkillsError } from "@skills-toolkit/skills";
 *
 * const error = await openCatalog({ roots: ["no/such/folder"] }).catch((error) => error);
 * assert.ok(error instanceof SkillsError);
 * assert.equal(error.code, "missing_path");
 * ```
 */
export class SkillsError extends Error {
  /** The kind of failure, for programs. The command prints it as `error.code` under `--json`. */
  readonly code: ErrorCode;

  /** Makes an error of one kind, with a message for people. */
  constructor(code: ErrorCode, message: string) {
    super(message);
    this.name = "SkillsError";
    this.code = code;
  }
}

const CAUSES: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "permission denied",
  ENOENT: "no such file or folder",
  ENOTDIR: "a file stands where a folder should",
  EEXIST: "a file is in the way",
  EISDIR: "it is a folder",
  ELOOP: "its symlinks form a loop",
  ENAMETOOLONG: "the path is too long",
  ENOSPC: "the disk is full",
  EROFS: "the file system is read-only",
};

/** The system's code for a failure, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | null)?.code;
}

/** Says in a few words why a system call failed, the same under every runtime. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ""] ?? (error instanceof Error ? error.message : String(error));
}
