import { dirname, join, relative } from "node:path";
import LAYOUTS from "../fixtures/layouts.json" with { type: "json" };
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

const ROOT = ".agents/skills";
const OWN = { codex: ".codex/skills", gemini: ".gemini/skills", opencode: ".opencode/skills", pi: ".pi/skills" };
const PROBE = skill("probe");
const at = (folder: string) => ({ [`${folder}/probe/SKILL.md`]: PROBE });

/** Each observed layout, for a host whose own root is `own`. Paths start at the project; `../home` is the home folder. */
function layout(
  name: string,
  own: string,
): { files: Record<string, string>; links?: Record<string, string>; cwd?: string; git?: boolean } {
  const [, level, folder] = /^(project|user)-(.*)$/.exec(name) ?? [];
  if (level) {
    const root = folder === "skills" ? folder : `.${folder!.replaceAll("-", "/")}`;
    return { files: at(level === "user" ? `../home/${root}` : root) };
  }
  const depth = Number(/^depth-(\d+)$/.exec(name)?.[1]);
  if (depth) return { files: at(ROOT + "/c".repeat(depth - 1)) };
  const outer = { [`${ROOT}/outer/SKILL.md`]: skill("outer") };
  return {
    "inside-another-skill": { files: { ...outer, ...at(`${ROOT}/outer/more`) } },
    "direct-child-of-skill": { files: { ...outer, ...at(`${ROOT}/outer`) } },
    "hidden-dir": { files: { [`${ROOT}/.probe/SKILL.md`]: PROBE } },
    "hidden-dir-own-root": { files: { [`${own}/.probe/SKILL.md`]: PROBE } },
    "node-modules": { files: at(`${ROOT}/node_modules`) },
    "file-lowercase": { files: { [`${ROOT}/probe/skill.md`]: PROBE } },
    "file-upper-ext": { files: { [`${ROOT}/probe/SKILL.MD`]: PROBE } },
    "flat-md-agents": { files: { [`${ROOT}/probe.md`]: PROBE } },
    "flat-md-own-root": { files: { [`${own}/probe.md`]: PROBE } },
    "symlink-dir": { files: at("store"), links: { [`${ROOT}/probe`]: "store/probe" } },
    "symlink-file": { files: at("store"), links: { [`${ROOT}/probe/SKILL.md`]: "store/probe/SKILL.md" } },
    "symlink-root": { files: at("store"), links: { [ROOT]: "store" } },
    "ignored-in-skills-root": { files: { ...at(ROOT), [`${ROOT}/.gitignore`]: "probe/\n" } },
    "ignored-in-repo-root": { files: { ...at(ROOT), ".gitignore": "probe/\n" } },
    "below-cwd": { files: at(`sub/${ROOT}`) },
    "above-git-root": { files: { ...at(ROOT), "inner/.git/HEAD": "" }, cwd: "inner", git: false },
    "from-subdir:git-root-agents": { files: { ...at(ROOT), "sub/a": "" }, cwd: "sub" },
    "from-subdir:git-root-own": { files: { ...at(own), "sub/a": "" }, cwd: "sub" },
    "from-subdir-no-git:parent-agents": { files: { ...at(ROOT), "sub/a": "" }, cwd: "sub", git: false },
    "skill-md-directly-in-root": { files: { [`${ROOT}/SKILL.md`]: PROBE } },
    "siblings-of-that-root-file": { files: { [`${ROOT}/SKILL.md`]: skill("outer"), ...at(ROOT) } },
  }[name]!;
}

// Whether a project is trusted is kept in the host's own settings, and predictions take it to be.
const { "project-untrusted": _, ...PREDICTABLE } = LAYOUTS;

for (const [name, observed] of Object.entries(PREDICTABLE)) {
  Deno.test(`hosts predicts which hosts find the layout ${name}`, async () => {
    const predicted = {};
    for (const hosts of name.includes("own") ? Object.keys(OWN).map((host) => [host]) : [Object.keys(OWN)]) {
      const { files, links = {}, cwd, git = true } = layout(name, OWN[hosts[0]!]);
      using project = new Project(files, { git });
      for (const [link, target] of Object.entries(links)) {
        project.link(link, relative(join("/", dirname(link)), join("/", target)));
      }
      const { skills } = await project.json(["hosts", "--user"], { cwd });
      const probes = skills.filter((each) => each.name === "probe");
      assert.equal(probes.length, name === "above-git-root" || name === "user-config-agents-skills" ? 0 : 1);
      for (const host of hosts) predicted[host] = probes.length > 0 && probes[0].hosts[host].loads;
    }
    assert.deepEqual(predicted, observed);
  });
}
