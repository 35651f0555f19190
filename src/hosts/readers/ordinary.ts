import type { SkillDocument } from "../../skill/document.ts";
import type { HostFile } from "../reading.ts";

/** A name and a description, untrimmed. */
export interface Identity {
  name: string;
  description: string;
}

/** The findings that say nothing about how a file parses. */
export const HARMLESS: ReadonlySet<string> = new Set([
  "body-empty",
  "file-name-case",
  "name-format",
  "name-mismatch",
  "description-too-long",
]);

/** Anything on which YAML libraries, or hosts' ways of finding a fence, may part. It errs towards too much. */
const DISPUTED = new RegExp(
  [
    /[^\n\r -~\xa0-\u2027\u202a-\ufefe\uff00-\ufffd]|\r(?!\n)/,
    /^[^\S\r\n]*(?:---|\.\.\.|[%?:&!*]|<<)|^[[{]| \r?$/,
    /[:,[{-] +[&!*:]|[[{,][&!*]|[[{,] *[:?]|:[,?[\]{}]/,
    /\\[uU]|[|>]\d?\+/,
  ].map(({ source }) => source).join("|"),
  "m",
);

const known = new WeakMap<HostFile, Identity | null>();

/** The name and description of a file that every YAML library reads as we did, which saves parsing it again. */
export function ordinaryIdentity(file: HostFile): Identity | undefined {
  if (!known.has(file)) known.set(file, examine(file.document) ?? null);
  return known.get(file) ?? undefined;
}

function examine({ text, fences, frontmatter, findings }: SkillDocument): Identity | undefined {
  if (!fences || !frontmatter || !findings.every(({ rule }) => HARMLESS.has(rule))) return undefined;
  const { yaml, bodyStart } = fences;
  if (!/^---\r?\n---\r?\n$/.test(text.slice(0, yaml.start) + text.slice(yaml.end, bodyStart))) return undefined;
  if (text[yaml.end - 1] !== "\n" || DISPUTED.test(text.slice(yaml.start, yaml.end))) return undefined;
  const { name, description, metadata = {} } = frontmatter.data;
  if (!isWords(name) || !isWords(description)) return undefined;
  if (typeof metadata !== "object" || metadata === null || Array.isArray(metadata)) return undefined;
  return "short-description" in metadata && !isWords(metadata["short-description"]) ? undefined : { name, description };
}

/** Whether a value is a text that no schema would take for a number or a date. */
function isWords(value: unknown): value is string {
  return typeof value === "string" && !/^[-+.\d][-+.:\s\da-fA-FoxTtZ_]*$/.test(value);
}
