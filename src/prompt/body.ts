import { flatten } from "./text.ts";

/** Enough to find one's way, and no flood for a skill that ships a whole library. */
const MOST_LISTED = 200;

/** A skill's instructions and its files. */
export interface Body {
  content: string;
  dir: string | null;
  resources: string[];
}

/** A body as it is printed: with a line break at its end. */
export function bodyText(content: string): string {
  return content.endsWith("\n") ? content : `${content}\n`;
}

/** A body followed by the skill's folder and files, so that a model can open those that it refers to. */
export function bodyWithResources(
  { content, dir, resources }: Body,
): string {
  if (dir === null) return bodyText(content);
  const asLine = (path: string): string => flatten(path) === path ? path : JSON.stringify(path);
  const depth = (path: string): number => path.split("/").length;
  const nearest = new Set(resources.toSorted((a, b) => depth(a) - depth(b)).slice(0, MOST_LISTED));
  const lines = resources.filter((path) => nearest.has(path)).map((path) => `- ${asLine(path)}\n`);
  if (resources.length > nearest.size) lines.push(`and ${resources.length - nearest.size} more.\n`);
  const files = lines.length > 0 ? `Its files, relative to that folder:\n${lines.join("")}` : "";
  return `${content.trimEnd()}\n\n---\nThis skill's folder: ${asLine(dir)}\n${files}`;
}
