import type { Layer } from "../catalog/entry.ts";
import { compareText } from "../skill/diagnostic.ts";
import type { Usage } from "../usage/usage.ts";

const LAYER_ORDER: Record<Layer, number> = { workspace: 0, user: 1, builtin: 2 };
const NEVER = -Number.MAX_VALUE;

/** Orders skills by their last use, or by their arrival if they are new and unused; then by layer and name. */
export function byRecency<Skill extends { name: string; layer: Layer }>(skills: Skill[], usage: Usage): Skill[] {
  const ranked = skills.map((skill) => ({
    skill,
    rank: usage.totals.get(skill.name)?.rank ?? usage.sightings.get(skill.name)?.rank ?? NEVER,
    layer: LAYER_ORDER[skill.layer],
  }));
  ranked.sort((a, b) => b.rank - a.rank || a.layer - b.layer || compareText(a.skill.name, b.skill.name));
  return ranked.map(({ skill }) => skill);
}
