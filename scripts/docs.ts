/**
 * Writes the pages under docs/ that are made from the source.
 *
 * Usage: `deno task generate`
 *
 * @module
 */
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { hostsPage } from "./docs/hosts.ts";
import { rulesPage } from "./docs/rules.ts";

const CHECKOUT = new URL("../", import.meta.url);
const PAGES: Record<string, () => string> = { "docs/rules.md": rulesPage, "docs/hosts.md": hostsPage };

function formatted(input: string): string {
  const cwd = fileURLToPath(CHECKOUT);
  return execFileSync(Deno.execPath(), ["fmt", "--ext", "md", "-"], { input, cwd, encoding: "utf8" });
}

/** Each generated page, with the text that it should have. */
export function generatedPages(): { file: URL; text: string }[] {
  return Object.entries(PAGES).map(([path, make]) => ({ file: new URL(path, CHECKOUT), text: formatted(make()) }));
}

if (import.meta.main) {
  for (const { file, text } of generatedPages()) Deno.writeTextFileSync(file, text);
}
