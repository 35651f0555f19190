import { join } from "node:path";
import { nodePath } from "../build/checkout.ts";
import type { Program } from "./program.ts";
import type { Sandbox } from "./sandbox.ts";

const PACKAGES = ["@mariozechner/pi-coding-agent@0.73.1", "skill-check@1.2.0", "openskills@1.5.0"];

/** It imports only pi's module of skills, since the package's entry would load a whole agent. */
const PI_SCRIPT =
  `import { formatSkillsForPrompt, loadSkillsFromDir } from "./node_modules/@mariozechner/pi-coding-agent/dist/core/skills.js";
const { skills } = loadSkillsFromDir({ dir: process.argv[2], source: "project" });
if (skills.length === 0) process.exit(1);
process.stdout.write(formatSkillsForPrompt(skills));
`;

/** The tools that people would use instead. */
export interface Peers {
  pi(root: string): Program;
  skillCheck: Program;
  openskills: Program;
}

/** Installs the peers from npm into the sandbox, running none of their scripts. */
export function installPeers({ dir }: Sandbox): Peers {
  const folder = join(dir, "peers");
  Deno.mkdirSync(folder);
  Deno.writeTextFileSync(join(folder, "package.json"), "{}");
  const args = ["install", "--ignore-scripts", "--silent", ...PACKAGES];
  if (!new Deno.Command("npm", { args, cwd: folder, stderr: "inherit" }).outputSync().success) {
    throw new Error("could not install the peers");
  }
  Deno.writeTextFileSync(join(folder, "pi.mjs"), PI_SCRIPT);
  const executable = nodePath();
  const bin = (name: string): string => join(folder, "node_modules", ".bin", name);
  return {
    pi: (root) => ({ executable, args: [join(folder, "pi.mjs"), root] }),
    skillCheck: {
      executable,
      args: [bin("skill-check"), "check", ".", "--no-security-scan", "--no-installs"],
      exitCode: [0, 1],
    },
    openskills: { executable, args: [bin("openskills"), "list"] },
  };
}
