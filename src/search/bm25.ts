import { eachTerm, LENGTHS, type TermKind, type Terms } from "./terms.ts";

/** Chosen on half of the evaluation's queries: see docs/accuracy.md. */
const TUNING = {
  kinds: { word: 1, pair: 0.3, fragment: 0.2 } satisfies Record<TermKind, number>,
  /** What one occurrence counts in the name and in the body, against one in the description. */
  name: 2,
  body: 0.05,
  /** How far a longer name or description counts each word less. A body is normalised fully. */
  nameLength: 0.5,
  descriptionLength: 0.5,
  /** The counts at which a term has half of its greatest effect: in all fields, in the whole text, and in the query. */
  saturation: 1.5,
  textSaturation: 2,
  querySaturation: 0.5,
  /** A second score over the whole text, which tells apart skills whose descriptions match equally well. */
  text: 0.45,
};

/** The mean length of a field, among the skills that have it. */
function meanLength(skills: Terms[], field: number): number {
  const lengths = skills.map((terms) => terms[field]!).filter(Boolean);
  return lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
}

/** How well each skill matches some words, by BM25F. If no skill shares a whole word with them, all get 0. */
export function scoreSkills(skills: Terms[], query: string[]): number[] {
  const asked = new Map<number, { kind: TermKind; count: number; holders: number; weight: number }>();
  // One look at a byte rules out nearly all of a skill's terms.
  const mayBeAsked = new Uint8Array(0x10000);
  eachTerm(query, true, (term, kind) => {
    if (!asked.has(term | 0)) asked.set(term | 0, { kind, count: 0, holders: 0, weight: 0 });
    asked.get(term | 0)!.count++;
    mayBeAsked[term & 0xffff] = 1;
  });

  function eachMatch(
    terms: Terms,
    visit: (term: NonNullable<ReturnType<typeof asked.get>>, counts: number) => void,
  ): void {
    for (let at = LENGTHS; at < terms.length; at += 2) {
      const term = mayBeAsked[terms[at]! & 0xffff] && asked.get(terms[at]! | 0);
      if (term) visit(term, terms[at + 1]!);
    }
  }

  let sharesWord = false;
  for (const terms of skills) eachMatch(terms, (term) => void term.holders++);
  for (const term of asked.values()) {
    const rarity = Math.log(1 + (skills.length - term.holders + 0.5) / (term.holders + 0.5));
    term.weight = TUNING.kinds[term.kind] * rarity * term.count / (term.count + TUNING.querySaturation);
    sharesWord ||= term.holders > 0 && term.kind === "word";
  }
  // A fragment is a hint beside a word, not a match by itself; but one character can be a whole word in Chinese.
  if (!sharesWord && !query.some((word) => word.length === 1)) return skills.map(() => 0);

  const [meanName, meanDescription, meanBody] = [0, 1, 2].map((field) => meanLength(skills, field)) as [
    number,
    number,
    number,
  ];
  return skills.map((terms) => {
    const perName = TUNING.name / (1 + TUNING.nameLength * (terms[0]! / meanName - 1));
    const perDescription = 1 / (1 + TUNING.descriptionLength * (terms[1]! / meanDescription - 1));
    const perText = meanBody / (terms[0]! + terms[1]! + terms[2]!);
    let score = 0;
    eachMatch(terms, ({ weight }, counts) => {
      const inName = counts >>> 24;
      const inDescription = counts >>> 16 & 0xff;
      const inText = (inName + inDescription + (counts & 0xffff)) * perText;
      const inAll = inName * perName + inDescription * perDescription + inText * TUNING.body;
      score += weight * (inAll / (inAll + TUNING.saturation) + TUNING.text * inText / (inText + TUNING.textSaturation));
    });
    return score;
  });
}
