import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "./bundle.ts";
import { CHECKOUT } from "./checkout.ts";
import { withEmbedded } from "./embedded.ts";
import { formatNotices } from "./notices.ts";
import { writeTypes } from "./types.ts";

const DIST = join(CHECKOUT, "dist");

/** The built command. */
export const NODE_CLI: string = join(DIST, "cli.js");

/** Replaces `dist/`. A build that fails leaves the old one as it was. */
export function buildDist(): void {
  const scratch = Deno.makeTempDirSync({ prefix: "skills-build-" });
  try {
    const out = join(scratch, "dist");
    const packages = bundle(out, scratch);
    Deno.writeTextFileSync(join(out, "THIRD_PARTY_NOTICES.txt"), formatNotices(withEmbedded(packages)));
    writeTypes(join(out, "types"), scratch);
    rmSync(DIST, { recursive: true, force: true });
    cpSync(out, DIST, { recursive: true });
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}
