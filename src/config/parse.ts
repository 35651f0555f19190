import { v } from "../deps/valibot.ts";
import { excerpt } from "../skill/finding.ts";
import { lineAt, Lines } from "../skill/lines.ts";
import { didYouMean } from "../skill/suggest.ts";
import { parseYaml, type YamlFailure } from "../skill/yaml.ts";
import { SkillsError } from "../system/errors.ts";
import { LEVELS, PRESETS, type Settings, type Vocabulary } from "./config.ts";
import { locate } from "./locate.ts";
import { configSchema } from "./schema.ts";

function explainYaml(text: string, failure: YamlFailure): string {
  if (failure.kind === "duplicate") return "a key appears twice. Remove one.";
  if (failure.kind !== "syntax") return "the config is nested too deeply, or its aliases expand too far.";
  const { start, end } = lineAt(text, failure.at);
  const line = text.slice(start, end);
  const cure = /^ *\t/.test(line)
    ? "Indent with spaces."
    : /[\s[,][*!]/.test(line)
    ? "Put a pattern that starts with * or ! in quotes."
    : "Check the indentation and quotes.";
  return `the config is not valid YAML (${failure.reason}). ${cure}`;
}

function explainIssue(
  { path, input, message, expected }: v.BaseIssue<unknown>,
  known: string[],
  vocabulary: Vocabulary,
): string {
  const keys = path?.map(({ key }) => String(key)) ?? [];
  if (expected === "never") {
    const isRule = keys.at(-2) === "rules";
    const candidates = isRule ? vocabulary.ruleIds : keys.length > 1 ? ["paths", "preset", "rules"] : known;
    const fallback = isRule ? " Run 'skills rules' for the list." : ` The keys are ${candidates.join(", ")}.`;
    return `'${excerpt(keys.at(-1)!)}' is no ${isRule ? "rule" : "setting"}.${
      didYouMean(keys.at(-1)!, candidates) || fallback
    }`;
  }
  const subject = keys.length > 0 ? `'${excerpt(keys.join("."))}'` : "the config";
  const found = input === undefined
    ? "missing"
    : Object(input) === input
    ? Array.isArray(input) ? "a list" : "a map"
    : `'${excerpt(String(input))}'`;
  const words = keys.at(-1) === "preset" ? PRESETS : keys.at(-2) === "rules" ? LEVELS : [];
  return `${subject} is ${found}, expected ${message}.${typeof input === "string" ? didYouMean(input, words) : ""}`;
}

/** The settings in a config file's text. It throws for the first fault, with its place in the file `shown`. */
export function parseConfig(text: string, shown: string, vocabulary: Vocabulary): Settings {
  function bad(offset: number, problem: string): SkillsError {
    const { line, column } = new Lines(text).range({ start: offset, end: offset });
    return new SkillsError("bad_config", `${shown}:${line}:${column}: ${problem}`);
  }
  const yaml = parseYaml(text);
  if (!yaml.ok) throw bad(yaml.at, explainYaml(text, yaml));
  const schema = configSchema(vocabulary);
  const result = v.safeParse(schema, Array.isArray(yaml.value) ? "a list" : yaml.value ?? {});
  if (result.success) return JSON.parse(JSON.stringify(result.output, (_, value) => value ?? undefined));
  const issue = result.issues.find(({ expected }) => expected === "never") ?? result.issues[0];
  const known = Object.keys((schema as v.GenericSchema & { entries: object }).entries).filter((key) =>
    key !== "$schema"
  );
  throw bad(locate(text, issue.path?.map(({ key }) => key) ?? []), explainIssue(issue, known, vocabulary));
}
