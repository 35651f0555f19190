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

function formatNotice({ id, folder, license }: BundledPackage): string {
  const path = resolve(CHECKOUT, folder);
  const files = [...Deno.readDirSync(path)].filter(({ name, isFile }) => isFile && NOTICE_FILE.test(name));
  if (files.length === 0) throw new Error(`${id} is bundled, but has no licence file in ${path}`);
  const texts = files.map(({ name }) => name).sort().map((name) => Deno.readTextFileSync(resolve(path, name)).trim());
  return `${RULE}\n${id}${license ? ` (${license})` : ""}\n${RULE}\n\n${texts.join("\n\n")}\n`;
}
