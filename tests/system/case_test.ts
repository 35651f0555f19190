import { basename, dirname, join } from "node:path";
import { validate } from "../../mod.ts";
import { os } from "../../src/system/os.ts";
import { assert } from "../support/deps.ts";
import { Project, skill } from "../support/project.ts";

/** Makes the adapter answer as the file systems of macOS and Windows do: a name is found in any case. */
function foldCase() {
  const original = { ...os };
  function onDisk(path: string): string {
    if (dirname(path) === path) return path;
    const parent = onDisk(dirname(path));
    const names = original.list(parent).map(({ name }) => name);
    return join(parent, names.find((name) => name.toLowerCase() === basename(path).toLowerCase()) ?? basename(path));
  }
  for (const call of ["stat", "lstat", "list", "realPath", "readFile", "readStart"] as const) {
    Object.assign(os, { [call]: (path: string, into: Uint8Array) => original[call](onDisk(path), into) });
  }
  return { [Symbol.dispose]: () => void Object.assign(os, original) };
}

Deno.test("where case does not count, skill.md is still told from SKILL.md", async () => {
  using project = new Project({ "skills/a/SKILL.md": skill("a"), "skills/b/skill.md": skill("b") });
  using _ = foldCase();
  const { skills } = await (await project.open()).discover();
  assert.deepEqual(skills.map(({ file }) => basename(file)), ["SKILL.md", "skill.md"]);
  assert.deepEqual((await validate({ cwd: project.dir })).diagnostics.map(({ rule }) => rule), ["file-name-case"]);
});

Deno.test("where case does not count, a path typed in another case reaches the same skill once", async () => {
  using project = new Project({
    "skills/a/SKILL.md": skill("a"),
    "skills/a/notes.txt": "",
    "p/skills/b/SKILL.md": skill("b"),
  });
  using _ = foldCase();
  const paths = ["SKILLS/A/skill.md", "Skills/A/Notes.txt", "skills/A", "P/skills/B/skill.md"];
  assert.deepEqual(await validate({ cwd: project.dir, paths }), { checked: 2, diagnostics: [] });
  const catalog = await project.open({ roots: ["skills", "SKILLS"] });
  assert.deepEqual((await catalog.discover()).diagnostics, []);
  assert.deepEqual((await catalog.recordRead("SKILLS/A/NOTES.TXT")).touched, ["a"]);
});

Deno.test("a folder name that macOS has decomposed still matches its skill's name", async () => {
  using project = new Project({ [`skills/${"café".normalize("NFD")}/SKILL.md`]: skill("café") });
  assert.deepEqual((await validate({ cwd: project.dir })).diagnostics.map(({ rule }) => rule), ["name-format"]);
});
