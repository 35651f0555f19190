import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { CHECKOUT } from "./checkout.ts";
import type { BundledPackage } from "./packages.ts";

const NOTICE_FILE = /^(licen[cs]e|copying|notice|third[-_]?party)/i;
const RULE = "=".repeat(80);

/** The licence texts of the packages, by name. Throws if one has none, since its code could not then be shipped. */
export function formatNotices(packages: readonly BundledPackage[]): string {
  const sections = packages.toSorted((a, b) => a.id < b.id ? -1 : 1).map(formatNotice);
  return ["The files in this folder include code from the packages below.\n", ...sections].join("\n");
}

function formatNotice(bundled: BundledPackage): string {
  const { id, license, author } = bundled;
  const heading = [id, license, author].filter(Boolean).join(", ");
  const texts = licenseFiles(bundled).map((file) => Deno.readTextFileSync(file).trim());
  return `${RULE}\n${heading}\n${RULE}\n\n${texts.join("\n\n")}\n`;
}

/** The package's own licence files, else the standard text of the licence that it names. */
function licenseFiles({ id, folder, license }: BundledPackage): string[] {
  const path = resolve(CHECKOUT, folder);
  const own = [...Deno.readDirSync(path)].filter(({ name, isFile }) => isFile && NOTICE_FILE.test(name));
  if (own.length > 0) return own.map(({ name }) => resolve(path, name)).sort();
  const standard = resolve(import.meta.dirname!, "licenses", `${license}.txt`);
  if (!existsSync(standard)) throw new Error(`${id} has no licence file: put the text of its licence in ${standard}`);
  return [standard];
}
