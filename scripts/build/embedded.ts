import { readdirSync } from "node:fs";
import { posix, resolve } from "node:path";
import { CHECKOUT, runTool } from "./checkout.ts";
import { type BundledPackage, packageOf } from "./packages.ts";

/** The comment with which a package's own bundler marks code that it took from another. */
const REGION = /^\/\/#region \S*node_modules\/\.pnpm\/(@?[^@\s]+)@([\d.]+)/gm;

function embeddedIds({ folder }: BundledPackage): string[] {
  const path = resolve(CHECKOUT, folder);
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".mjs"))
    .flatMap((file) => [...Deno.readTextFileSync(resolve(path, file)).matchAll(REGION)])
    .map(([, name, version]) => `${name!.replace("+", "/")}@${version}`);
}

/** A package's single-file build has its dependencies inside, with no such comment. */
function dependencyIds({ id }: BundledPackage): string[] {
  const locked: Record<string, { dependencies?: string[] }> =
    JSON.parse(Deno.readTextFileSync(resolve(CHECKOUT, "deno.lock"))).npm;
  const names = locked[id]?.dependencies ?? [];
  return Object.keys(locked).filter((each) => names.some((name) => each === name || each.startsWith(`${name}@`)));
}

/** Some packages, and those whose code they carry inside them, which are fetched for their licences. */
export function withEmbedded(packages: readonly BundledPackage[]): BundledPackage[] {
  const all = new Map(packages.map((bundled) => [bundled.id, bundled]));
  for (const carrier of packages) {
    const ids = [...new Set([...embeddedIds(carrier), ...dependencyIds(carrier)])].filter((id) => !all.has(id));
    if (ids.length === 0) continue;
    runTool(Deno.execPath(), [
      "cache",
      "--no-config",
      "--no-lock",
      "--node-modules-dir=none",
      ...ids.map((id) => `npm:${id}`),
    ]);
    // In Deno's cache a package lies at NAME/VERSION.
    const registry = posix.join(carrier.folder, "../".repeat(carrier.id.split("/").length + 1));
    for (const id of ids) all.set(id, packageOf(posix.join(registry, id.replace(/(?<=.)@/, "/"), "package.json")));
  }
  return [...all.values()];
}
