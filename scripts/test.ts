/** Runs the tests and the documentation's examples, with temporary, state and cache folders that are then removed. */
import { join } from "node:path";

const EVERYTHING = ["README.md", "docs", "mod.ts", "src", "tests"];

const scratch = Deno.makeTempDirSync({ prefix: "skills-test-" });
const { code } = await new Deno.Command(Deno.execPath(), {
  args: ["test", "-A", "--doc", "--parallel", "--no-check", ...Deno.args.length > 0 ? Deno.args : EVERYTHING],
  env: { TMPDIR: scratch, SKILLS_STATE_DIR: join(scratch, "state"), SKILLS_CACHE_DIR: join(scratch, "cache") },
}).spawn().status;
Deno.removeSync(scratch, { recursive: true });
Deno.exit(code);
