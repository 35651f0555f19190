import nativePath, { type PlatformPath } from "node:path";

export { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** `join` for a normal folder path and one name, without the cost of normalising them again. */
export function child(folder: string, name: string, path: PlatformPath = nativePath): string {
  return folder.endsWith(path.sep) ? folder + name : folder + path.sep + name;
}

/** The part of an absolute path below a folder, with `/`: empty for the folder itself, nothing if it lies elsewhere. */
export function below(folder: string, file: string, path: PlatformPath = nativePath): string | undefined {
  const prefix = child(folder, "", path);
  const start = child(file, "", path).slice(0, prefix.length);
  if (path.sep === "/") return start === prefix ? file.slice(prefix.length) : undefined;
  return start.toLowerCase() === prefix.toLowerCase() ? file.slice(prefix.length).replaceAll("\\", "/") : undefined;
}

/** Whether an absolute path is a folder or lies in it. */
export function isWithin(folder: string, file: string): boolean {
  return below(folder, file) !== undefined;
}

/** A path as the command prints it: with `/`, and relative to the current folder if it lies below it. */
export function displayPath(cwd: string, file: string, path: PlatformPath = nativePath): string {
  const rest = below(cwd, file, path);
  return rest === undefined ? file.replaceAll(path.sep, "/") : rest || ".";
}

/** A folder and its parents, nearest first, up to and including `top` or else the file system's root. */
export function ancestors(folder: string, top?: string, path: PlatformPath = nativePath): string[] {
  const parent = path.dirname(folder);
  const isLast = parent === folder || (top !== undefined && below(top, folder, path) === "");
  return isLast ? [folder] : [folder, ...ancestors(parent, top, path)];
}
