import { relative } from "node:path";
import { validate } from "../../../mod.ts";
import { assert } from "../../support/deps.ts";
import { Project, skill } from "../../support/project.ts";

export const DIR = "skills/tidy";
export const FILE = `${DIR}/SKILL.md`;

type Files = Record<string, string | { link: string }>;

/** A skill whose body starts on line 6, with resources by their paths in its folder. */
export function withBody(body: string, resources: Files = {}): Files {
  const files = Object.entries(resources).map(([path, content]) => [`${DIR}/${path}`, content]);
  return { [FILE]: skill("tidy", { body: `${body}\n` }), ...Object.fromEntries(files) };
}

/** A skill whose further keys start on line 4. */
export const withKeys = (more: string): Files => ({ [FILE]: skill("tidy", { more }) });

/** One rule's findings in a workspace, under the strict preset. */
export async function findingsOf(rule: string, files: Files, config = "") {
  using project = new Project({ "skills.config.yaml": `preset: strict\n${config}` });
  for (const [path, content] of Object.entries(files)) {
    if (typeof content === "string") project.write({ [path]: content });
    else project.link(path, content.link);
  }
  const { checked, diagnostics } = await validate({ cwd: project.dir, builtin: false });
  assert.notEqual(checked, 0);
  return diagnostics.filter((found) => found.rule === rule)
    .map((found) => ({ ...found, file: relative(project.dir, found.file) }));
}

/** A test for each case. A place is a line of the skill file, or `PATH:LINE` from the skill's folder. */
export function testRule(rule: string, cases: Record<string, [files: Files, ...places: (number | string)[]]>) {
  for (const [behaviour, [files, ...places]] of Object.entries(cases)) {
    Deno.test(`${rule} ${behaviour}`, async () => {
      const found = await findingsOf(rule, files);
      assert.deepEqual(found.map(({ file, line }) => file === FILE ? line : `${relative(DIR, file)}:${line}`), places);
    });
  }
}
