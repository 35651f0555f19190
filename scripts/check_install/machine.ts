import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { nodePath } from "../build/checkout.ts";

/** What a process printed, and how it ended. */
export interface Outcome {
  code: number;
  stdout: string;
  stderr: string;
}

/** Set by an `npm run` or a git hook around us, and not in a user's shell. Settings such as the registry stay. */
const INHERITED =
  /^(GIT_|SKILLS_|npm_(?!config_)|npm_config_(global|.*prefix|package|call|yes|loglevel|foreground.*)$)/;

/** A user's machine: a temporary folder with a git project and an install prefix. Declare it with `using`. */
export class Machine {
  readonly dir: string = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "skills-install-" }));
  readonly project: string = join(this.dir, "project");
  readonly prefix: string = join(this.dir, "prefix");
  readonly env: Record<string, string> = {
    ...Object.fromEntries(Object.entries(Deno.env.toObject()).filter(([name]) => !INHERITED.test(name))),
    PATH: [join(this.prefix, "bin"), join(this.dir, "tools"), Deno.env.get("PATH")].join(delimiter),
    NO_COLOR: "1",
    DENO_NO_UPDATE_CHECK: "1",
    npm_config_prefix: this.prefix,
    npm_config_audit: "false",
    npm_config_prefer_offline: "true",
    PRE_COMMIT_HOME: join(this.dir, "pre-commit"),
    SKILLS_STATE_DIR: join(this.dir, "state"),
    SKILLS_CACHE_DIR: join(this.dir, "cache"),
    GIT_CONFIG_GLOBAL: join(this.dir, "gitconfig"),
    GIT_CONFIG_NOSYSTEM: "1",
  };

  /** `runtime` is the one that the user has. Calling the other fails. */
  constructor(runtime: "deno" | "node") {
    const tools = join(this.dir, "tools");
    for (const folder of [tools, join(this.project, ".git"), join(this.prefix, "lib")]) {
      Deno.mkdirSync(folder, { recursive: true });
    }
    Deno.symlinkSync(runtime === "deno" ? Deno.execPath() : nodePath(), join(tools, runtime));
    const absent = join(tools, runtime === "deno" ? "node" : "deno");
    Deno.writeTextFileSync(absent, '#!/bin/sh\necho "$0 is not installed" >&2\nexit 127\n', { mode: 0o755 });
    Deno.writeTextFileSync(join(this.dir, "gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");
  }

  /** Writes files into the project. */
  write(files: Record<string, string>): void {
    for (const [name, text] of Object.entries(files)) {
      Deno.mkdirSync(dirname(join(this.project, name)), { recursive: true });
      Deno.writeTextFileSync(join(this.project, name), text);
    }
  }

  /** Runs a command, whatever comes of it. */
  async attempt([executable, ...args]: string[], cwd: string = this.project): Promise<Outcome> {
    const { code, stdout, stderr } = await new Deno.Command(executable!, { args, cwd, env: this.env, clearEnv: true })
      .output();
    return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  }

  /** Runs a command that must succeed. */
  async run(command: string[], cwd?: string): Promise<Outcome> {
    const outcome = await this.attempt(command, cwd);
    const { code, stdout, stderr } = outcome;
    assert.ok(code === 0, `'${command.join(" ")}' exited with ${code}\n${stdout}${stderr}`);
    return outcome;
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.dir, { recursive: true });
  }
}
