import { allot, type Frame } from "../../src/prompt/budget.ts";
import { rankSkills } from "../../src/prompt/ranking.ts";
import { compareText } from "../../src/skill/diagnostic.ts";
import { Usage } from "../../src/usage/usage.ts";
import { type Phase, PHASES, scenario, type Skill } from "./scenario.ts";

/** How often, in percent, each policy had the needed skill's whole entry in the index. */
export interface Score {
  phase: Phase;
  needs: number;
  recency: number;
  ours: number;
  best: number;
  /** Plain recency when it also spends on entries what ours keeps for the line of names. */
  recencyWithoutNames: number;
}

const BUDGET = 4000;
const FRAME: Frame = { fixed: 26, namesLine: 8, countLine: 7 };
const NAME_TOKENS = 5;
/** What our index has for entries beside a full line of names. */
const ROOM = BUDGET - FRAME.fixed - BUDGET / 10;

function fits(needed: Skill, queue: Skill[], room: number): boolean {
  for (const skill of queue) {
    if (skill === needed) return skill.entry <= room;
    if (skill.entry <= room) room -= skill.entry;
  }
  return false;
}

function isInOurs(needed: Skill, skills: Skill[], usage: Usage): boolean {
  const queue = rankSkills(skills, usage);
  const fates = allot(queue.map((skill) => ({ ...skill, name: NAME_TOKENS })), FRAME, BUDGET);
  return fates[queue.findIndex(({ name }) => name === needed.name)] === "included";
}

/** Takes the most chance a token, and lets the last entry overrun, so no index that fits can expect more. */
function isInBest(needed: Skill, odds: Map<Skill, number>): boolean {
  const worth = (skill: Skill): number => odds.get(skill)! / skill.entry;
  const ahead = [...odds.keys()].filter((skill) => worth(skill) > worth(needed));
  return ahead.reduce((sum, { entry }) => sum + entry, 0) < ROOM;
}

/** Plays each seed's scenario to every policy, and scores each phase over all the seeds. */
export function simulate(seeds: number[]): Score[] {
  const scores = PHASES.map((phase) => ({ phase, needs: 0, recency: 0, ours: 0, best: 0, recencyWithoutNames: 0 }));
  for (const seed of seeds) {
    const usage = new Usage();
    let latestFirst: Skill[] = [];
    for (const happening of scenario(seed)) {
      const { at } = happening;
      if (happening.type === "install") {
        latestFirst = [...happening.skills.toSorted((a, b) => compareText(a.name, b.name)), ...latestFirst];
        usage.add({ type: "seen", at, names: happening.skills.map(({ name }) => name) });
        continue;
      }
      const { skill, odds } = happening;
      const score = scores.find(({ phase }) => phase === happening.phase);
      if (score) {
        score.needs++;
        score.recency += Number(fits(skill, latestFirst, ROOM));
        score.ours += Number(isInOurs(skill, latestFirst, usage));
        score.best += Number(isInBest(skill, odds));
        score.recencyWithoutNames += Number(fits(skill, latestFirst, BUDGET - FRAME.fixed));
      }
      // A skill that the index missed is found some other way, and used all the same.
      latestFirst = [skill, ...latestFirst.filter((other) => other !== skill)];
      usage.add({ type: "use", at, names: [skill.name] });
    }
  }
  for (const score of scores) {
    for (const policy of ["recency", "ours", "best", "recencyWithoutNames"] as const) {
      score[policy] *= 100 / score.needs;
    }
  }
  return scores;
}

/** The phases in which our policy misses its mark, in words. */
export function shortfalls(scores: Score[]): string[] {
  return scores.flatMap(({ phase, ours, recency }) => {
    const least = phase === "bulk install, first week" ? 15 : -1;
    const lead = ours - recency;
    return lead >= least ? [] : `${phase}: ours leads plain recency by ${lead.toFixed(1)} points, expected ${least}`;
  });
}
