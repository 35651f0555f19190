import { createHash } from "node:crypto";

/** An installed skill, and the tokens that its entry takes. */
export interface Skill {
  name: string;
  layer: "workspace";
  entry: number;
}

/** The stretches of a user's time that are scored, in order. */
export const PHASES = [
  "habits",
  "new project, first week",
  "new project, next 4 weeks",
  "bulk install, first week",
  "bulk install, next 4 weeks",
] as const;

export type Phase = typeof PHASES[number];

/** What happens to a user. `odds` weighs each skill by its true chance of being this need. */
export type Happening =
  | { type: "install"; at: number; skills: Skill[] }
  | { type: "need"; at: number; skill: Skill; odds: Map<Skill, number>; phase?: Phase };

const FIRST_SKILLS = 200;
const PROJECT_SKILLS = 60;
const KEPT_HABITS = 10;
const GROUPS = 8;
const GROUP_SIZE = 3;
const PARTNER_CHANCE = 0.8;
const STRAY_SHARE = 0.05;
const BULK_SKILLS = 100;
const BULK_NEEDED = 5;
const BULK_SHARE = 0.15;
const WEEK_TASKS = 40;
const MINUTE_MS = 60 * 1000;

/** One user's months of work. It depends on the seed alone, and never on what an index held. */
export function* scenario(seed: number): Generator<Happening> {
  let draws = 0;
  const random = (): number => createHash("sha256").update(`${seed}:${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const shuffled = <Item>(items: Item[]): Item[] =>
    items.map((item) => ({ item, key: random() })).sort((a, b) => a.key - b.key).map(({ item }) => item);

  const installed: Skill[] = [];
  let habits: Skill[] = [];
  let groups: Skill[][] = [];
  let finds: Skill[] = [];
  let at = Date.UTC(2026, 0, 1);

  function newSkill(): Skill {
    // Real entries are close to log-normal, with quartiles of about 32, 54 and 86 tokens.
    const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    const entry = Math.round(Math.min(250, Math.max(12, 54 * Math.exp(0.7 * normal))));
    return { name: random().toString(36).slice(2), layer: "workspace", entry };
  }

  function* install(count: number): Generator<Happening, Skill[]> {
    const skills = Array.from({ length: count }, newSkill);
    installed.push(...skills);
    yield { type: "install", at: at += MINUTE_MS, skills };
    return skills;
  }

  function startProject(): void {
    const kept = habits.slice(0, KEPT_HABITS);
    const others = shuffled(installed.filter((skill) => !kept.includes(skill)));
    habits = shuffled([...kept, ...others].slice(0, PROJECT_SKILLS));
    const pool = shuffled(habits);
    groups = Array.from({ length: GROUPS }, () => pool.splice(0, GROUP_SIZE));
  }

  function currentOdds(): Map<Skill, number> {
    const odds = new Map(installed.map((skill) => [skill, STRAY_SHARE / installed.length]));
    const findsShare = finds.length > 0 ? BULK_SHARE : 0;
    const harmonic = habits.reduce((sum, _, place) => sum + 1 / (place + 1), 0);
    const add = (skill: Skill, chance: number): void => void odds.set(skill, odds.get(skill)! + chance);
    habits.forEach((skill, place) => add(skill, (1 - STRAY_SHARE - findsShare) / (place + 1) / harmonic));
    for (const skill of finds) add(skill, findsShare / finds.length);
    return odds;
  }

  function* work(weeks: number, phase?: Phase): Generator<Happening> {
    for (let week = 0; week < weeks; week++) {
      // Each week one skill is installed for its own sake, and takes the place of a habit.
      habits[Math.floor(random() * habits.length)] = (yield* install(1))[0]!;
      const odds = currentOdds();
      for (let task = 0; task < WEEK_TASKS; task++) {
        let left = random();
        const lead = [...odds].find(([, chance]) => (left -= chance) < 0)?.[0] ?? habits[0]!;
        yield { type: "need", at: at += (10 + 100 * random()) * MINUTE_MS, skill: lead, odds, phase };
        const partners = groups.find((group) => group.includes(lead))?.filter((skill) => skill !== lead) ?? [];
        for (const skill of partners.filter(() => random() < PARTNER_CHANCE)) {
          const odds = new Map(partners.map((partner) => [partner, 1]));
          yield { type: "need", at: at += (1 + 5 * random()) * MINUTE_MS, skill, odds, phase };
        }
      }
    }
  }

  yield* install(FIRST_SKILLS);
  startProject();
  yield* work(4);
  yield* work(8, "habits");
  startProject();
  yield* work(1, "new project, first week");
  yield* work(4, "new project, next 4 weeks");
  finds = (yield* install(BULK_SKILLS)).slice(0, BULK_NEEDED);
  yield* work(1, "bulk install, first week");
  yield* work(4, "bulk install, next 4 weeks");
}
