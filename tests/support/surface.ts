import { join } from "node:path";
import * as library from "../../mod.ts";
import { app } from "../../src/cli/app.ts";
import { RULE_IDS } from "../../src/lint/ids.ts";
import { CHECKOUT, Project, skill } from "./project.ts";

/** Calls whose JSON has, between them, every key. They run in this order, in the project of `FILES`. */
const CALLS = [
  "touch git-workflow",
  "discover",
  "validate",
  "index --explain",
  "search git",
  "stats",
  "hosts --root skills",
  "show git-workflow",
  "show nothing",
  "validate nowhere",
  "rules",
];

const FILES = {
  "skills/git-workflow/SKILL.md": skill("git-workflow", { description: "Use when: committing." }),
  "skills/broken/SKILL.md": "---\nname: broken\ndescription: [a]\n---\nSteps.\n",
};

function keysOf(value, prefix: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, `${prefix}[]`));
  if (typeof value !== "object" || value === null || prefix.endsWith(".frontmatter")) return [];
  return Object.entries(value).flatMap(([key, inner]) => [`${prefix}.${key}`, ...keysOf(inner, `${prefix}.${key}`)]);
}

function commandsOf(target, prefix: string): string[] {
  if (target.getAllEntries) {
    return target.getAllEntries().flatMap(({ name, target }) => commandsOf(target, `${prefix} ${name.original}`));
  }
  const flags = Object.entries<{ values?: string[] }>(target.parameters.flags ?? {});
  return [
    prefix,
    ...flags.flatMap(([flag, { values = [] }]) => [
      `${prefix} --${flag}`,
      ...values.map((value) => `${prefix} --${flag} ${value}`),
    ]),
  ];
}

/** The exported names, with the members of each interface and the literals of each type. */
async function exportsOf(): Promise<string[]> {
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["doc", "--json", join(CHECKOUT, "mod.ts")] })
    .output();
  const [{ symbols }] = Object.values<{ symbols: [] }>(JSON.parse(new TextDecoder().decode(stdout)).nodes);
  return symbols.flatMap(({ name, declarations: [{ def }] }) => [
    `export ${name}`,
    ...[...def.properties ?? [], ...def.methods ?? []].map((member) => `export ${name}.${member.name}`),
    ...Array.from(
      JSON.stringify(def.tsType ?? "").matchAll(/"string":"([^"]*)"/g),
      ([, text]) => `export ${name} "${text}"`,
    ),
  ]);
}

/** Everything that a user's program may rely on, a line each. */
export async function publicSurface(): Promise<string[]> {
  using project = new Project(FILES);
  const lines = [
    ...await exportsOf(),
    ...Object.keys(library).map((name) => `value ${name}`),
    ...commandsOf(app.root, "command"),
    ...RULE_IDS.map((id) => `rule ${id}`),
  ];
  for (const call of CALLS) lines.push(...keysOf(await project.json(call.split(" ")), `json ${call.split(" ")[0]} `));
  return [...new Set(lines)].sort();
}
