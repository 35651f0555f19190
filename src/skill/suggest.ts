import { editDistance } from "../deps/levenshtein.ts";
import { compareText } from "./diagnostic.ts";

/** Up to three candidates that someone who typed `typed` may have meant, nearest first. */
export function nearest(typed: string, candidates: Iterable<string>): string[] {
  const wanted = typed.toLowerCase();
  const allowed = Math.min(4, Math.max(2, Math.floor(wanted.length / 4)));
  const near: { candidate: string; distance: number }[] = [];
  for (const candidate of candidates) {
    const name = candidate.toLowerCase();
    const distance = editDistance(wanted, name, { maxDistance: allowed + 1 });
    const overlaps = Math.min(wanted.length, name.length) >= 3 && (name.includes(wanted) || wanted.includes(name));
    // Any two short words are a few edits apart.
    const sharesLetters = distance < Math.max(wanted.length, name.length);
    if ((distance <= allowed && sharesLetters) || overlaps) near.push({ candidate, distance });
  }
  near.sort((a, b) => a.distance - b.distance || compareText(a.candidate, b.candidate));
  return near.slice(0, 3).map(({ candidate }) => candidate);
}

/** A sentence, with a leading space, that offers the {@link nearest} candidates. It is empty if none is near. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const near = nearest(typed, candidates);
  return near.length === 0 ? "" : ` Did you mean ${near.map((name) => `'${name}'`).join(" or ")}?`;
}
