#!/usr/bin/env -S deno run --allow-read --allow-write --allow-env
/**
 * The `skills` command.
 *
 * @module
 */
import { main } from "./src/cli/main.ts";
import { os } from "./src/system/os.ts";

os.setExitCode(await main(os.args()));
