import { basename, dirname, join } from "node:path";
import { bytesOf, type Probe } from "./record.ts";

/** A new git repository with the probes in `.agents/skills`. */
export class Repository implements Disposable {
  readonly dir: string = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "skills-check-hosts-" }));

  constructor(probes: [folder: string, probe: Probe][]) {
    const init = new Deno.Command("git", { args: ["init", "--quiet", "--template=", this.dir] }).outputSync();
    if (!init.success) throw new Error(`git init failed: ${new TextDecoder().decode(init.stderr).trim()}`);
    for (const [folder, probe] of probes) {
      const dir = join(this.dir, ".agents/skills", folder);
      Deno.mkdirSync(dir, { recursive: true });
      Deno.writeFileSync(join(dir, "SKILL.md"), bytesOf(probe));
    }
  }

  /** The folder of the probe at an absolute path; nothing for a skill from elsewhere, such as a built-in one. */
  folderOf(file: string): string | undefined {
    return dirname(dirname(file)) === join(this.dir, ".agents/skills") ? basename(dirname(file)) : undefined;
  }

  [Symbol.dispose](): void {
    Deno.removeSync(this.dir, { recursive: true });
  }
}
