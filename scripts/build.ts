/**
 * Builds the Node package's `dist/` folder: the command, the library, its types and the bundled packages' licences.
 * npm runs it as the `prepare` script.
 *
 * @module
 */
import { buildDist } from "./build/dist.ts";
import { undoLinkToClone } from "./build/git_install.ts";

try {
  buildDist();
  undoLinkToClone();
} catch (error) {
  console.error(`build: ${error instanceof Error ? error.message : error}`);
  Deno.exitCode = 1;
}
