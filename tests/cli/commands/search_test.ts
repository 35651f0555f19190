import { assert } from "../../support/deps.ts";
import { Project, skill } from "../../support/project.ts";

const FILES = {
  "skills/backup.md": skill("backup", { description: "Copies a database." }),
  "skills/tables.md": skill("tables", { description: "Migrates a database schema." }),
};
const MIB = 1024 * 1024;

Deno.test("search prints the best matches first, up to --limit, and says on stderr when there is none", async () => {
  using project = new Project(FILES);
  const search = (...args: string[]) => project.run(["search", "--no-builtin", ...args]);
  assert.match((await search("database", "schema")).stdout, /^tables +[\d.]+ +Migrates.*\nbackup .*\n$/);
  assert.match((await search("database schema", "--limit", "1")).stdout, /^tables.*\n$/);
  assert.deepEqual(await search("xylophone"), { code: 0, stdout: "", stderr: "skills: no skill matches.\n" });
  assert.equal((await search("")).stderr, "skills: the query is empty.\n");
});

Deno.test("search and index answer a query of 1 MiB from stdin, and refuse a byte more", async () => {
  using project = new Project(FILES);
  const stdin = "schema ".repeat(MIB / 4).slice(0, MIB);
  assert.equal((await project.json(["search", "-", "--no-builtin"], { stdin })).results[0].name, "tables");
  assert.equal((await project.json(["index", "--query", "-", "--no-builtin"], { stdin })).included[0], "tables");
  for (const args of [["search", "-"], ["index", "--query", "-"]]) {
    const { code, stdout, stderr } = await project.run(args, { stdin: `${stdin}x` });
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, /at most 1 MiB/);
  }
});

Deno.test("index keeps stdout clean of --explain and of the warning for an unknown --pin", async () => {
  using project = new Project(FILES);
  const args = ["index", "--no-builtin", "--pin", "tables"];
  const { code, stdout, stderr } = await project.run([...args, "--pin", "nope", "--explain", "--query", ""]);
  assert.deepEqual([code, stdout], [0, (await project.run(args)).stdout]);
  assert.match(stderr, /^in +\d+ +tables: pinned\nin +\d+ +backup: never used$/m);
  assert.match(stderr, /warning: .*'nope'.*\[pin-unknown\]/);
});
