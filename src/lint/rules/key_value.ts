import { excerpt } from "../../skill/finding.ts";
import { type Rule, sample } from "../rule.ts";

/** What a key takes: a test, and the same in words. */
interface Shape {
  accepts(value: unknown): boolean;
  expected: string;
}

const isText = (value: unknown): boolean => typeof value === "string" || typeof value === "number";
const isMap = (value: unknown): boolean => typeof value === "object" && !Array.isArray(value);
const spells = (value: unknown, words: RegExp): boolean => typeof value !== "object" && words.test(String(value));

const TEXT: Shape = { accepts: isText, expected: "one text" };
const MAP: Shape = { accepts: isMap, expected: "a map of indented 'key: value' lines" };
const TEXTS: Shape = { accepts: (value) => [value].flat().every(isText), expected: "a text or a list of texts" };
const SWITCH: Shape = {
  accepts: (value) => spells(value, /^(?:true|false|yes|no|on|off|1|0)$/i),
  expected: "true or false",
};
/** pi obeys only a real `true`. */
const STRICT_SWITCH: Shape = {
  accepts: (value) => value === true || spells(value, /^(?:false|no|off|0)$/i),
  expected: "true or false, without quotes",
};

function oneOf(...words: string[]): Shape {
  return {
    accepts: (value) => words.includes(value as string),
    expected: words.map((word) => `'${word}'`).join(" or "),
  };
}

const SHAPES = new Map<string, Shape>(Object.entries({
  license: TEXT,
  when_to_use: TEXT,
  model: { ...TEXT, accepts: (value: unknown) => typeof value === "string" },
  agent: TEXT,
  // `argument-hint: [file]` is a list to YAML, but every host takes it.
  "argument-hint": { ...TEXT, accepts: (value: unknown) => isText(value) || Array.isArray(value) },
  compatibility: {
    accepts: (value: unknown) => isText(value) && [...String(value).trim()].length <= 500,
    expected: "one text of at most 500 characters",
  },
  "disable-model-invocation": STRICT_SWITCH,
  disableModelInvocation: STRICT_SWITCH,
  "user-invocable": SWITCH,
  background: SWITCH,
  arguments: TEXTS,
  "allowed-tools": TEXTS,
  "disallowed-tools": TEXTS,
  paths: TEXTS,
  globs: TEXTS,
  effort: oneOf("low", "medium", "high", "xhigh", "max"),
  context: oneOf("fork"),
  shell: oneOf("bash", "powershell"),
  hooks: MAP,
  metadata: MAP,
}));

function describe(value: unknown): string {
  if (typeof value === "object") {
    return Array.isArray(value) ? value.every(isText) ? "a list" : "a list of more than texts" : "a map";
  }
  const length = [...String(value)].length;
  return typeof value !== "string"
    ? String(value)
    : length > 500
    ? `${length} characters long`
    : `the text '${excerpt(value)}'`;
}

export const keyValue: Rule = {
  id: "key-value",
  severity: "warning",
  preset: "recommended",
  summary: "A known key has a value of the wrong type, or one that hosts do not take.",
  why: "The host discards the setting, and Codex drops a whole skill whose `metadata` is no map. A key with no value " +
    "is left alone.",
  fix: "unsafe",
  bad: sample({ keys: "metadata: written by the ops team" }),
  good: sample({ keys: "metadata:\n  author: the ops team" }),
  field({ key, keyAt, valueAt, style }, value, _skill, report): void {
    const shape = SHAPES.get(key);
    if (!shape || value === null || shape.accepts(value)) return;
    const isTrue = shape === STRICT_SWITCH && style !== "block" && SWITCH.accepts(value);
    report({
      field: key,
      at: style === "collection" || style === "block" ? keyAt : valueAt,
      problem: `is ${describe(value)}`,
      expected: shape.expected,
      found: describe(value),
      cure: key === "metadata" ? "Codex drops such a skill." : isTrue ? "pi obeys only a plain true." : undefined,
      fix: isTrue ? { safe: false, edits: [{ ...valueAt, text: "true" }] } : undefined,
    });
  },
};
