import { splitEntries } from "./entries.ts";
import { type Fences, unclosedFrontmatter } from "./fences.ts";
import { type Fault, type Finding, finding } from "./finding.ts";
import { LIMITS } from "./limits.ts";
import { lineAt, type Span } from "./lines.ts";
import { UNPRINTABLE } from "./quoting.ts";
import { closesItsOpening, startsWithKnownKey } from "./recovery.ts";
import type { YamlFailure } from "./yaml.ts";

/** Slips of the keyboard, each as a line looks with it. YAML's own words for them mislead. */
const SLIPS: [shape: RegExp, problem: string, cure: string][] = [
  [/^(?:<{7}|={7}|>{7})/, "holds a merge conflict marker", "Resolve the conflict."],
  [/^ *\t/, "is indented with a tab", "Indent with spaces."],
  [/^ *[\u00a0\u3000]/, "is indented with a no-break or full-width space", "Indent with ordinary spaces."],
  [/^\s*[\w-]+\s*：/, "has a full-width colon after its key", "Write an ASCII ':' and a space."],
  [/^\s*[\w-]+:[\u00a0\u3000]/, "has a no-break or full-width space after its colon", "Use an ordinary space."],
  [/^[\w-]+:(?!\/\/)\S/, "has no space after its colon", "Write 'key: value'."],
  [/^[\w-]+\s*=/, "uses '=' after its key", "Write 'key: value'."],
];

/** Prose after a blank line: the body has begun, and the `---` that we took for the fence is a rule inside it. */
const PROSE = /[\r\n][ \t]*(?:\r\n|\r(?!\n)|\n)(?:#.*(?:\r\n?|\n)+)*(?![\s#]|["']?[\w.-]+["']?[ \t]*:)./;

/** Turns the parser's failure into a finding that names the cause as the author would see it. */
export function explainFailure(text: string, fences: Fences, failure: YamlFailure): Finding {
  const { start: base, end } = fences.yaml;
  const source = text.slice(base, end);
  // A failure at the very end belongs to the last line that says something.
  const offset = Math.min(failure.at - base, Math.max(0, source.trimEnd().length - 1));
  const entries = splitEntries(source).filter((entry) => entry.start <= offset);
  const moved = (span: Span): Span => ({ start: base + span.start, end: base + span.end });
  const here = moved({ start: offset, end: lineAt(source, offset).end });
  const field = entries.at(-1)?.key ?? "frontmatter";

  if (failure.kind === "depth" || failure.kind === "expansion") return tooLarge(failure.kind, field, here);
  if (PROSE.test(`\n${source}`.replaceAll("\r\n", "\n"))) return unclosedFrontmatter(fences.open);
  if (failure.kind === "duplicate") return repeatedKey(text, field, here);

  // The parser stops wherever an open quote or bracket makes the text impossible, which may be lines later.
  const open = entries.slice(-2).find(({ value }) => !closesItsOpening(source.slice(value.start, value.end)));
  if (open) {
    const opening = source[open.value.start]!;
    return syntax({
      field: open.key,
      at: moved({ start: open.value.start, end: lineAt(source, open.value.start).end }),
      problem: `opens with ${opening} and never closes it`,
      cure: `Close it, or wrap the whole value in double quotes if the ${opening} is part of the text.`,
    });
  }
  const slip = findSlip(source, lineAt(source, offset));
  if (slip) return syntax({ field, ...slip, at: moved(slip.at) });

  const line = lineAt(source, offset);
  const typed = source.slice(line.start, line.end);
  if (typed.search(UNPRINTABLE) >= 0) {
    return syntax({ field, at: here, problem: "holds a control character", cure: "Remove it." });
  }
  if (/^\s/.test(typed) && startsWithKnownKey(typed)) {
    const cure = "Start each top-level key in the first column, and line nested keys up with each other.";
    return syntax({ field, at: moved(line), problem: "runs into a key that is wrongly indented", cure });
  }
  const stray = findStrayLine(source, entries.slice(-2), offset);
  if (stray) {
    const cure = "Indent a line that continues a value; write any other as 'key: value'.";
    return syntax({ field: stray.key, at: moved(stray.at), problem: "is followed by a line that has no key", cure });
  }
  const cure = "Check the indentation, and quote any value that holds ': ' or opens with punctuation.";
  return syntax({ field, at: here, problem: `is not valid YAML (${failure.reason})`, cure });
}

/** A slip on the line where the parser stopped, or on the one above, which it may have read as half a key. */
function findSlip(source: string, line: Span): (Omit<Fault, "field" | "expected"> & { at: Span }) | undefined {
  const above = lineAt(source, Math.max(0, source.slice(0, line.start).trimEnd().length - 1));
  for (const at of [above, line]) {
    const typed = source.slice(at.start, at.end);
    const slip = SLIPS.find(([shape]) => shape.test(typed));
    const key = /^[\w-]+/.exec(typed)?.[0];
    if (slip) return { ...key && { field: key }, at, problem: slip[1], cure: slip[2] };
  }
}

function findStrayLine(
  source: string,
  entries: (Span & { key: string })[],
  offset: number,
): { key: string; at: Span } | undefined {
  for (const { key, start, end } of entries) {
    const index = source.slice(start, end).search(/[\r\n](?![\s#]|- )/);
    if (index >= 0 && start + index < offset + 1) return { key, at: lineAt(source, start + index + 1) };
  }
}

/** The finding for frontmatter that is valid YAML, but a text or a list. */
export function notAMap(text: string, fences: Fences): Finding {
  const { start, end } = fences.yaml;
  const failure = { ok: false, kind: "syntax", reason: "it is no map of keys and values", at: start } as const;
  return explainFailure(text, fences, {
    ...failure,
    at: start + Math.max(0, text.slice(start, end).search(/^[^#\s]/m)),
  });
}

function syntax(fault: Omit<Fault, "expected">): Finding {
  return finding("frontmatter-syntax", { ...fault, expected: "valid YAML with a 'key: value' on each top-level line" });
}

function repeatedKey(text: string, field: string, here: Span): Finding {
  const key = /^[^:"']*/.exec(text.slice(here.start, here.end))![0].trim();
  return finding("duplicate-key", {
    field,
    at: { start: here.start, end: here.start + key.length },
    problem: key === field ? "appears twice" : `holds the key '${key}' twice`,
    expected: "each key once",
    cure: "Remove one, or merge the two values.",
  });
}

function tooLarge(kind: "depth" | "expansion", field: string, at: Span): Finding {
  const fault = kind === "depth"
    ? { problem: "is nested too deeply", expected: `YAML at most ${LIMITS.yamlDepth} levels deep` }
    : { problem: "has aliases that expand too far", expected: "at most 64 KiB once aliases are expanded" };
  return finding("frontmatter-too-large", { field, at, ...fault, cure: "Move such data to a file beside the skill." });
}
