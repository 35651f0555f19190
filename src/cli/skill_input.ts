import { LIMITS } from "../skill/limits.ts";
import { causeOf, codeOf, SkillsError } from "../system/errors.ts";
import { readStdin } from "../system/input.ts";
import { os } from "../system/os.ts";

/** A skill file that the command line names, or stdin for `-`. It stops one byte past the limit, for the checks to refuse. */
export function readSkillInput(file: string): Uint8Array {
  if (file === "-") return readStdin(LIMITS.fileBytes);
  try {
    if (os.stat(file).kind !== "file") throw new Error("it is no regular file");
    const bytes = new Uint8Array(LIMITS.fileBytes + 1);
    return bytes.subarray(0, os.readStart(file, bytes));
  } catch (error) {
    throw new SkillsError(
      codeOf(error) === "ENOENT" ? "missing_path" : "system",
      `'${file}' cannot be read: ${causeOf(error)}`,
    );
  }
}
