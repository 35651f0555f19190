import { Words } from "../search/words.ts";
import { compareText } from "../skill/diagnostic.ts";

interface Described {
  name: string;
  description: string;
}

/** The cosine from which two skills count as alike. A copy has 1. */
const ALIKE = 0.4;
/** Most descriptions have these, which the counts of a small catalog would not show. */
const FILLER = "use skill user ask";

/**
 * The names of the skills that say much the same of themselves as a draft does, the closest first. Unlike a search,
 * it weighs each pair alone, so that several copies do not hide each other.
 */
export function similarSkills(draft: Described, skills: Described[]): string[] {
  const words = new Words();
  const filler = new Set(words.of(FILLER));
  const stemsOf = (text: string): Set<string> => new Set(words.of(text).filter((word) => !filler.has(word)));
  const viewsOf = ({ name, description }: Described): Set<string>[] => // The second finds a copied description that is too short to outweigh another name.
  [stemsOf(`${name} ${description}`), stemsOf(description)];
  const ours = viewsOf(draft);
  const theirs = skills.map(viewsOf);

  const holders = new Map<string, number>();
  for (const [all] of theirs) for (const word of all!) holders.set(word, (holders.get(word) ?? 0) + 1);
  const weigh = (stems: Iterable<string>): number =>
    [...stems].reduce((sum, word) => sum + Math.log(1 + (skills.length + 1) / (holders.get(word) ?? 1)), 0);
  const cosine = (a: Set<string>, b: Set<string>): number =>
    weigh([...a].filter((word) => b.has(word))) / Math.sqrt(weigh(a) * weigh(b)) || 0;

  return skills
    .map(({ name }, index) => ({ name, score: Math.max(...ours.map((view, at) => cosine(view, theirs[index]![at]!))) }))
    .filter(({ score }) => score >= ALIKE)
    .sort((a, b) => b.score - a.score || compareText(a.name, b.name))
    .map(({ name }) => name);
}
