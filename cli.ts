#!/usr/bin/env -S deno run --allow-read --allow-write --allow-env --allow-run=git
/**
 * The `skills` command.
 *
 * @module
 */
import { start } from "./src/cli/start.ts";
import { os } from "./src/system/os.ts";

os.setExitCode(await start(os.args()));
