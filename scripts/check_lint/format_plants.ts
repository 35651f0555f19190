import type { Planting, Plants, Specimen } from "./specimen.ts";

const described = (value: string) => (skill: Specimen): Planting => skill.key("description", `description: ${value}`);
const named = (name: (old: string) => string) => (skill: Specimen): Planting =>
  skill.key("name", `name: ${name(skill.name)}`);
const renamedTo = (file: string) => (skill: Specimen): Planting =>
  skill.beside(file, skill.text, 1, { "SKILL.md": null });
const nameLine = (skill: Specimen): number => skill.key("name", "").line;

/** The faults of the format checks. `file-unreadable` has none, since nothing is unreadable to root. */
export const FORMAT_PLANTS: Plants = {
  "file-too-large": { "pasted data": (skill) => skill.rewrite(skill.text + "1,2,3,4\n".repeat(270_000)) },
  "folder-too-deep": {
    "40 folders": (skill) => ({ ...skill.beside(`../${"a/".repeat(40)}SKILL.md`, skill.text), file: "../a" }),
  },
  "invalid-encoding": {
    "UTF-16": (skill) =>
      skill.rewrite(new Uint8Array(Uint16Array.from(`\ufeff${skill.text}`.split(""), (c) => c.charCodeAt(0)).buffer)),
    "Latin-1": (skill) => {
      const { files, line } = described("Plans the caf\x01 menu.")(skill);
      const bytes = new TextEncoder().encode(files["SKILL.md"] as string);
      return skill.rewrite(bytes.map((byte) => byte === 1 ? 0xe9 : byte), line);
    },
  },
  "frontmatter-missing": {
    "body alone": (skill) => skill.rewrite(skill.lines.slice(skill.closing).join("\n").trimStart()),
    "no opening fence": (skill) => skill.splice(1, 1, undefined),
  },
  "frontmatter-unclosed": {
    "no closing fence": (skill) => ({ ...skill.splice(skill.closing, 1, undefined), line: 1 }),
    "two dashes": (skill) => ({ ...skill.splice(skill.closing, 1, "--"), line: 1 }),
  },
  "frontmatter-syntax": {
    "open quote": described('"Reviews a change.'),
    "open bracket": (skill) => skill.key("allowed-tools", "allowed-tools: [Read, Grep"),
    "tab": (skill) => skill.key("metadata", "metadata:\n\tauthor: ops", 1),
  },
  "frontmatter-too-large": {
    "pasted text": (skill) => ({ ...skill.key("notes", `notes: ${"word ".repeat(14_000)}`), line: 1 }),
  },
  "duplicate-key": {
    "name": (skill) => skill.splice(skill.closing, 0, `name: ${skill.name}`),
    "description": (skill) => skill.splice(skill.closing, 0, "description: Reviews a change."),
  },
  "name-missing": { "absent": (skill) => ({ ...skill.key("name", undefined), line: 1 }), "empty": named(() => "") },
  "description-missing": {
    "absent": (skill) => ({ ...skill.key("description", undefined), line: 1 }),
    "empty": described('""'),
    "list": described("[WIP]"),
  },
  "duplicate-name": { "copied folder": (skill) => skill.beside("../copy/SKILL.md", skill.text, nameLine(skill)) },
  "name-shadowed": {
    "edited copy": (skill) =>
      skill.beside(`../../../.cursor/skills/${skill.name}/SKILL.md`, `${skill.text}\nAsk first.\n`, nameLine(skill)),
  },
  "dead-symlink": {
    "folder": (skill) => skill.beside("../shared", { link: "../../moved" }),
    "file": (skill) => skill.beside("../shared/SKILL.md", { link: "../moved.md" }),
  },
  "stray-markdown": { "notes": (skill) => skill.beside("../notes.md", "# Notes\n\nAsk first.\n") },
  "body-empty": {
    "nothing": (skill) => ({ ...skill.splice(skill.closing + 1, Infinity, ""), line: skill.closing }),
    "blank lines": (skill) => ({ ...skill.splice(skill.closing + 1, Infinity, "\n  \n"), line: skill.closing }),
  },
  "unquoted-value": {
    "colon": described("Reviews a change. Use when: a pull request is open."),
    "at sign": described("@mentions the owners of a change."),
    "quoted word": described('"Ship it" reviews for a change.'),
    "two hints": (skill) => skill.key("argument-hint", "argument-hint: [file] [line]"),
  },
  "text-before-frontmatter": {
    "blank line": (skill) => skill.splice(1, 0, ""),
    "comment": (skill) => skill.splice(1, 0, "<!-- Generated: do not edit -->"),
  },
  "key-case": {
    "Name": (skill) => skill.key("name", `Name: ${skill.name}`),
    "DESCRIPTION": (skill) => skill.key("description", "DESCRIPTION: Reviews a change."),
  },
  "file-name-case": { "skill.md": renamedTo("skill.md"), "SKILL.MD": renamedTo("SKILL.MD") },
  "name-format": {
    "capitals": named((name) => name.toUpperCase()),
    "underscore": named((name) => `${name}_v2`),
    "prefix": named((name) => `team:${name}`),
    "too long": named((name) => name.padEnd(65, "s")),
  },
  "name-mismatch": { "suffix": named((name) => `${name.slice(0, 50)}2`), "another": named(() => "other-skill") },
  "description-too-long": {
    "plain": described("Reviews a change. ".repeat(60)),
    "folded": (skill) => skill.key("description", `description: >${"\n  Reviews a change.".repeat(60)}`, 1),
  },
  "byte-order-mark": { "UTF-8": (skill) => skill.rewrite(`\ufeff${skill.text}`) },
  "value-not-text": { "number": described("2024"), "boolean": named(() => "true") },
  "description-cut": { "hash": described("Posts to #releases when done."), "anchor": described("&more for reviews.") },
  "nested-skill": { "unmentioned": (skill) => skill.beside("old-draft/SKILL.md", skill.text) },
};
