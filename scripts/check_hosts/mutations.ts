import { Buffer } from "node:buffer";
import type { Draft, Mutation } from "./draft.ts";

/** The description with nothing that a plain scalar forbids, so that a mutation's own oddity is what gets tested. */
function plain({ description }: Draft): string {
  return description.replace(/\s+/g, " ").replace(/:( |$)/g, ",$1").replaceAll(" #", " ").replace(/^\P{L}+/u, "")
    .trim();
}

/** Splits text into two lines or more. */
function wrap(text: string): string[] {
  const width = Math.max(4, Math.min(72, Math.floor(text.length / 2)));
  return text.match(new RegExp(`\\S.{0,${width}}(?= |$)|\\S.{0,${width}}`, "gu")) ?? [text];
}

function indented(text: string, indent: string = "  "): string {
  return wrap(text).map((line) => indent + line).join("\n");
}

/** Makes the description one of `variants`, in which `$` stands for the old text, and writes it with `spell`. */
function reworded(variants: string[], spell: (text: string) => string = (text) => text): Mutation {
  return (draft, random) => {
    draft.description = random.pick(variants).replace("$", () => plain(draft));
    draft.descriptionEntry = `description: ${spell(draft.description)}`;
  };
}

/** Keeps the description's words and writes its entry anew. */
function respelled(variants: (text: string) => string[]): Mutation {
  return (draft, random) => {
    draft.description = plain(draft);
    draft.descriptionEntry = random.pick(variants(draft.description));
  };
}

function renamed(variants: (name: string) => string[]): Mutation {
  return (draft, random) => {
    draft.name = random.pick(variants(draft.name));
    draft.nameEntry = `name: ${draft.name}`;
  };
}

function nameSpelled(variants: (name: string) => string[]): Mutation {
  return (draft, random) => draft.nameEntry = random.pick(variants(draft.name));
}

/** Adds an entry, in place of any that has its key. */
function added(...variants: string[]): Mutation {
  return (draft, random) => {
    const entry = random.pick(variants);
    const key = entry.match(/^[\w-]+:/)?.[0];
    const others = (entries: string[]): string[] => entries.filter((old) => key === undefined || !old.startsWith(key));
    [draft.above, draft.below] = [others(draft.above), others(draft.below)];
    random.pick([draft.above, draft.below, draft.below, draft.below]).push(entry);
  };
}

function fenced(...variants: [open: string, close: string][]): Mutation {
  return (draft, random) => [draft.open, draft.close] = random.pick(variants);
}

function edited(...variants: ((text: string) => string)[]): Mutation {
  return (draft, random) => draft.edits.push(random.pick(variants));
}

function encoded(...variants: ((text: string) => Buffer)[]): Mutation {
  return (draft, random) => draft.encode = random.pick(variants);
}

/** Applies `change` to the lines between the fences. */
function inFrontmatter(change: (lines: string) => string): (text: string) => string {
  return (text) => text.replace(/(?<=^---\n).*?(?=\n---)/s, change);
}

const FENCES: Record<string, Mutation> = {
  "longer fences": fenced(["----", "----"], ["---", "----"], ["-----", "---"], ["---", "----------"]),
  "broken fences": fenced(["--", "--"], ["---", "--"], ["\u2014", "\u2014"], ["+++", "+++"], ["---", "***"]),
  "document end marker": fenced(["---", "..."], ["---", "...\n---"]),
  "indented fence": fenced([" ---", "---"], ["---", "  ---"], ["\t---", "---"], ["  ---", "  ---"]),
  "text on a fence": fenced(["---yaml", "---"], ["--- # skill", "---"], ["---", "--- # end"], ["--- yaml", "---"]),
  "space on a fence": fenced(["---\t", "---"], ["---", "---   "], ["---\u00a0", "---"], ["---  ", "---\t"]),
  "missing fence": fenced(["", "---"], ["---", ""]),
  "doubled fence": fenced(["---\n---", "---"], ["---", "---\n---"], ["---\ntitle: Notes\n---\n---", "---"]),
  "text above the fence": fenced(
    ["<!-- Generated file. Do not edit. -->\n---", "---"],
    ["# Skill\n\n---", "---"],
    ["%YAML 1.2\n---", "---"],
    ["  \n---", "---"],
  ),
  "code fence": fenced(["```markdown\n---", "---"], ["```yaml", "```"], ["````skill\n---", "---"]),
  "blank lines inside the fences": fenced(["---\n", "\n---"], ["---\n  ", "---"], ["---", "\t\n---"]),
  "joined fence": edited((text) => text.replace(/\n---\n/, "---\n"), (text) => text.replace(/\n---\n+/, "\n---")),
  "no body": (draft, random) => {
    draft.body = "";
    if (random.pick([true, false])) draft.edits.push((text) => text.trimEnd());
  },
};

const ENCODINGS: Record<string, Mutation> = {
  "line ends": edited(
    (text) => text.replaceAll("\n", "\r\n"),
    (text) => text.replaceAll("\n", "\r"),
    (text) => text.replaceAll("\n", "\r\r\n"),
    (text) => text.replace("\n", "\r\n"),
    inFrontmatter((lines) => lines.replaceAll("\n", "\r\n")),
  ),
  "byte order mark": edited(
    (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
    (text) => `\ufeff\ufeff${text}`,
    (text) => text.replace("\n", "\n\ufeff"),
  ),
  "UTF-16": encoded(
    (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    (text) => Buffer.from(text, "utf16le"),
  ),
  "Latin-1": (draft, random) => {
    reworded(["$ Also for a résumé.", "$ Größe zählt."])(draft, random);
    draft.encode = (text) => Buffer.from(text.replace(/[\u0100-\u{10ffff}]/gu, "?"), "latin1");
  },
  "odd space after a colon": respelled((text) =>
    ["\u00a0", "\u3000", "\t\t", "    "].map((s) => `description:${s}${text}`)
  ),
  "pasted invisible character": reworded([
    "\u200b$",
    "$\u00a0Then\u00a0stop.",
    "$\u2028More.",
    "$\u0085More.",
    "$\u00ad",
  ]),
  "control character": reworded(["$ \x1b[1mBold\x1b[0m", "$\x08", "$ It\u0092s quick.", "$\x0cMore.", "$\x7f"]),
};

const QUOTING: Record<string, Mutation> = {
  "colon in plain text": reworded([
    "$ Triggers: review, audit",
    "Note: $",
    "$ Use for:",
    "$ Don't skip: it's \"vital\"",
  ]),
  "harmless colon": reworded(["$ See https://example.com/a#b at 10:30.", "$ Covers std::vector and C#."]),
  "colon and backslash": reworded(["$ Path: C:\\new\\tools", "$ Pattern: \\d+\\s"]),
  "hash in plain text": reworded(["$ Fixes #12 and more.", "#1 choice. $", "$ Channel: #general", "$ # note: short"]),
  "leading indicator": reworded(["* $", "**Always** $", "- $", "> $", "| $", "? $", "% $", "@team $", ", $"]),
  "leading tag or anchor": reworded(["!important $", "&more $", "! $", "!!! $", "*nix $"]),
  "leading bracket": reworded(["[Beta] $", "{{product}} $", "[Docs](docs.md) $", "[$]", "{$}", "(Beta) $", "`run`: $"]),
  "leading quoted word": reworded(["'Quick' $", '"Quick" mode: $', '"Quick" $ Or "slow"', "\u201c$\u201d"]),
  "unescaped quote": (draft, random) => {
    const mark = random.pick(['"', "'"]);
    reworded([mark === '"' ? '$ Say "go" first.' : "$ It's quick."], (text) => mark + text + mark)(draft, random);
  },
  "unclosed quote": respelled((text) => [`description: "${text}`, `description: '${text}`, `description: "${text}'`]),
  "backslash in quotes": reworded(
    ["$ In C:\\Users\\me.", "$ Match \\d+.", "$ In C:\\temp\\new.", "$ It\\'s quick.", "$ \\ud83d\\ude80", "$ a\\/b"],
    (text) => `"${text.replaceAll('"', '\\"')}"`,
  ),
  "generator's quoting": respelled((text) => [
    `description: '${text.replaceAll("'", "''")}'`,
    `"description": ${JSON.stringify(text)}`,
    `description: ${JSON.stringify(`  ${text}\n`)}`,
    `description: ${JSON.stringify(text)},`,
    `description: """${text}"""`,
  ]),
  "JSON frontmatter": (draft, random) => {
    draft.descriptionEntry = JSON.stringify(
      { name: draft.name, description: draft.description },
      null,
      random.pick([0, 2]),
    );
    [draft.nameEntry, draft.above, draft.below] = ["", [], []];
  },
};

const LAYOUT: Record<string, Mutation> = {
  "wrapped text": respelled((text) => ["", " ", "\t", "    "].map((s) => `description: ${wrap(text).join(`\n${s}`)}`)),
  "wrapped quotes": respelled((text) =>
    ["", "  "].map((s) => `description: ${wrap(JSON.stringify(text)).join(`\n${s}`)}`)
  ),
  "text on the next line": respelled((text) => [
    `description:\n${indented(text)}`,
    `description:\n  ${JSON.stringify(text)}`,
    `description:\n${text}`,
    `description:\n\n${indented(text)}`,
  ]),
  "colon on a later line": reworded([
    "$\n  Use when: asked.",
    "$\n\n  Examples:\n  - one\n  - two",
    "$\nTriggers: any",
  ]),
  "block scalar": respelled((text) =>
    ["|-", "|+", ">", ">+", ">2", "|2-", "> # summary", "| "].map((head) => `description: ${head}\n${indented(text)}\n`)
  ),
  "badly indented block": respelled((text) => [
    `description: |\n${indented(text, "")}`,
    `description: >\n${indented(text, "\t")}`,
    `description: >-\n  ${indented(text)}`,
    `description: |4\n${indented(text)}`,
  ]),
  "Markdown in a block": reworded(
    ["$\n---\nMore.", "$\n\n# Uses\n- one: two", "$\nname: example", "$\n  deeper\nback"],
    (text) => `|\n${text.replace(/^(?=.)/gm, "  ")}`,
  ),
  "indented keys": edited(
    inFrontmatter((lines) => lines.replace(/^/gm, "  ")),
    inFrontmatter((lines) => lines.replace(/^/gm, "\t")),
    inFrontmatter((lines) => lines.replace(/^description/m, " $&")),
    inFrontmatter((lines) => ` ${lines}`),
  ),
  "trailing spaces": edited(
    (text) => text.replaceAll("\n", "  \n"),
    inFrontmatter((lines) => lines.replace(/$/gm, "\t")),
  ),
  "odd separator": respelled((text) => [":", " : ", " = ", "\uff1a", ":: "].map((mark) => `description${mark}${text}`)),
  "comment lines": added(
    "# TODO: shorten",
    "// generated",
    "<!-- keep short -->",
    "  # indented",
    "# description: old",
  ),
  "trailing comment": (draft, random) => {
    const entry = random.pick(["nameEntry", "descriptionEntry"] as const);
    draft[entry] = draft[entry].replace(/$/m, random.pick([" # keep", "  # TODO: rename", "\t# tab", "# tight"]));
  },
  "merge conflict": respelled((
    text,
  ) => [`<<<<<<< HEAD\ndescription: ${text}\n=======\ndescription: Old.\n>>>>>>> main`]),
};

const FIELDS: Record<string, Mutation> = {
  "misspelt key": respelled((text) =>
    ["Description", "DESCRIPTION", "desc", "- description"].map((k) => `${k}: ${text}`)
  ),
  "odd name key": nameSpelled((name) => [`Name: ${name}`, `title: ${name}`, `name:${name}`, `name : ${name}`, ""]),
  "name's spelling": nameSpelled((name) =>
    [`"${name}"`, `' ${name} '`, `>\n  ${name}`, `\n  ${name}`, `!!str ${name}`, `&id ${name}`].map((v) => `name: ${v}`)
  ),
  "name's type": nameSpelled((name) =>
    ["", "null", "~", "true", "1.10", "007", "0x1F", "1e3", "2024-05-01", `[${name}]`, `{{${name}}}`, '" "']
      .map((value) => `name: ${value}`)
  ),
  "name's characters": renamed((
    name,
  ) => [`team/${name}`, `@team/${name}`, `Tool: ${name}`, `${name}  v2?`, `é-${name}`]),
  "name's length": renamed((name) => [name.padEnd(64, "x"), name.padEnd(70, "-long"), name.padEnd(60, "字")]),
  "description's type": respelled((text) =>
    ["~", "null", "true", "no", "3.10", "2024-05-01", "[]", "{}", '"  "', "|", `\n  en: ${text}`, `\n- ${text}`]
      .map((value) => `description: ${value}`)
  ),
  "description's length": (draft, random) => {
    draft.description = `${plain(draft).padEnd(random.pick([1023, 1100, 5000]), ` ${plain(draft)}`).toWellFormed()}.`;
    draft.descriptionEntry = `description: ${draft.description}`;
  },
  "repeated key": (draft, random) =>
    draft.below.push(
      random.pick([draft.nameEntry, "description: Newer text.", "tags: a\ntags: b", "x:\n  a: 1\n  a: 2"]),
    ),
  "key order": (draft) => {
    draft.below.push(draft.nameEntry);
    draft.nameEntry = "";
  },
  "anchors and tags": respelled((text) => [
    `summary: &text ${text}\ndescription: *text`,
    `base: &base\n  description: ${text}\n<<: *base`,
    `description: !!str ${text}`,
    `description: !text ${text}`,
  ]),
};

const OTHER_KEYS: Record<string, Mutation> = {
  "metadata's type": added(
    "metadata: []",
    "metadata:\n  - a",
    "metadata: 3",
    'metadata: ""',
    'metadata: {"a": {"b": 1}}',
  ),
  "metadata's content": added(
    "metadata:\n  short-description: [a, b]",
    "metadata:\n  short-description: 5",
    "metadata:\n  short-description: Short: sweet",
    "metadata:\n  author: @someone",
    "metadata:\n  note: see: docs",
    "metadata:\n  description: Inner text.",
  ),
  "nested indentation": added(
    "metadata:\n  a: 1\n   b: 2",
    "metadata:\n    a: 1\n  b: 2",
    "tags:\n\t- a",
    "tags:\n- a\n- b",
  ),
  "tool list": added(
    "allowed-tools: Bash(git add:*), Read",
    "allowed-tools: [Bash(npm run:*), Read]",
    "allowed-tools: *",
    'allowed-tools: "Read", "Grep"',
    "allowed-tools: [Read, Grep",
    "allowed-tools: [\n  Read,\n  Grep,\n]",
  ),
  "argument hint": added(
    "argument-hint: <file> [--fix]",
    "argument-hint: [file] <mode>",
    "argument-hint: [mode: fast|slow] [path]",
    "argument_hint: [a] or: [b]",
    "argument-hint: {file} {line}",
  ),
  "globs": added(
    "globs: **/*.ts",
    "paths:\n  - **/*.py",
    "paths: [*.md]",
    "paths: src/**/*.{ts,js}",
    "paths: {a,b}/*.c",
  ),
  "unquoted value": added(
    "author: @someone",
    "when_to_use: Use when: asked",
    "compatibility: Requires: git",
    "license: `MIT`",
    "version: >=1.2",
    "color: #ff0000",
    "owner: {{ owner }}",
  ),
  "typed value": added("created: 2024-13-45", "updated: 2024-05-01 10:30:00", "version: 1.0.0", "1: one", "license:"),
  "stray line": added("Use this skill with care", "- item", "...", "{% raw %}", "See: a: b"),
};

/** The kinds of oddity that people, editors and generators put in a skill file. */
export const MUTATIONS: Record<string, Mutation> = {
  ...FENCES,
  ...ENCODINGS,
  ...QUOTING,
  ...LAYOUT,
  ...FIELDS,
  ...OTHER_KEYS,
};
