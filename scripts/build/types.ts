import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { CHECKOUT, runTool } from "./checkout.ts";

/** Writes the library's `.d.ts` files below `out`. They come from `deno pack`: those of `deno bundle` are wrong. */
export function writeTypes(out: string, scratch: string): void {
  runTool(Deno.execPath(), ["pack", "--allow-dirty", "--no-source-maps", "--output", join(scratch, "types.tgz")]);
  runTool("tar", ["-xzf", "types.tgz"], scratch);

  const [denoName, npmName] = [nameIn("deno.json"), nameIn("package.json")];
  const unpacked = join(scratch, "package");
  for (const file of readdirSync(unpacked, { recursive: true, encoding: "utf8" })) {
    if (!file.endsWith(".d.ts") || file === "cli.d.ts") continue;
    Deno.mkdirSync(dirname(join(out, file)), { recursive: true });
    // An editor shows the examples in the comments, so they must import the package by its npm name.
    Deno.writeTextFileSync(join(out, file), Deno.readTextFileSync(join(unpacked, file)).replaceAll(denoName, npmName));
  }
}

function nameIn(manifest: string): string {
  return JSON.parse(Deno.readTextFileSync(join(CHECKOUT, manifest))).name;
}
