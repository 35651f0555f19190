import { compareText } from "../skill/diagnostic.ts";
import { ancestors, child, isWithin, sep } from "../system/paths.ts";
import type { Entry, Root } from "./entry.ts";
import { type IgnoreRules, inside, isIgnored, withGitignore } from "./gitignore.ts";
import { Layout, type Located } from "./layout.ts";
import type { Scope } from "./roots.ts";
import { obstacleEntry, ROOT_NAME } from "./scan.ts";
import { walkFolders } from "./walk.ts";

/** What lies under a folder. */
export interface Survey {
  skills: Located[];
  obstacles: Entry[];
}

interface Route {
  ignores: IgnoreRules;
  /** Reached by a link outside any root. It may lead anywhere, so it counts only if it is itself a skill. */
  isDetour: boolean;
}

/** The rules of the `.gitignore` files above a folder. A folder that was named though ignored is free of them. */
function inheritedIgnores(workspace: string, folder: string): IgnoreRules {
  if (!isWithin(workspace, folder)) return [];
  let rules: IgnoreRules = [];
  for (const each of ancestors(folder, workspace).reverse()) {
    if (isIgnored(rules, each, true)) return [];
    if (each !== folder) rules = withGitignore(inside(rules, each), each);
  }
  return rules;
}

/** Finds every `SKILL.md` under a folder, wherever it sits: in hidden folders and inside other skills too. */
export function surveyFolder(start: string, workspace: string, layout: Layout): Survey {
  const survey: Survey = { skills: [], obstacles: [] };
  walkFolders<Route>(start, { ignores: inheritedIgnores(workspace, start), isDetour: false }, {
    visit({ path, state }, enter): void {
      const entries = layout.list(path);
      const root = layout.rootOver(path);
      const hasOwnRules = entries.some(({ name }) => name === ".gitignore");
      const inherited = inside(state.ignores, path);
      const ignores = root?.isImplied === false ? [] : hasOwnRules ? withGitignore(inherited, path) : inherited;
      const skill = layout.skillIn(path);
      if (skill && !isIgnored(ignores, skill.file, false)) survey.skills.push(skill);
      if (state.isDetour && !skill) return;
      const isInSkill = layout.isInSkill(path);
      for (const entry of entries) {
        const { name, kind } = entry;
        if (kind === "file" || name === ".git" || name === "node_modules" || (kind === "link" && isInSkill)) continue;
        if (isIgnored(ignores, child(path, name), kind === "folder")) continue;
        enter(entry, { ignores, isDetour: kind === "link" && !root && name !== ROOT_NAME });
      }
    },
    obstacle(folder, finding): void {
      const root = layout.rootOver(folder.path);
      if (root) return void survey.obstacles.push(obstacleEntry(folder, root, finding));
      if (folder.state.isDetour) return;
      // Outside the roots it may hide a skill, but more likely is a database's folder, and must not stop a commit.
      const severity = folder.depth === 0 ? finding.severity : "warning";
      const parent: Root = { path: start, layer: "workspace", isImplied: true };
      survey.obstacles.push(obstacleEntry(folder, parent, { ...finding, severity }));
    },
  });
  return survey;
}

/** The roots of the workspace's skills that lie outside the declared ones: the shallowest first, then by path. */
export function findImpliedRoots({ workspace }: Scope, declared: Root[]): Root[] {
  const { skills } = surveyFolder(workspace, workspace, new Layout(workspace, declared));
  const roots = skills.filter(({ root, outer }) => root.isImplied && outer.length === 0).map(({ root }) => root);
  const depth = ({ path }: Root): number => path.split(sep).length;
  return [...new Map(roots.map((root) => [root.path, root])).values()]
    .sort((a, b) => depth(a) - depth(b) || compareText(a.path, b.path));
}
