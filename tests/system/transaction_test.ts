import { os } from "../../src/system/os.ts";
import { finishPending, tidyStaging, transact } from "../../src/system/transaction.ts";
import { assert } from "../support/deps.ts";
import { Project } from "../support/project.ts";
import { namesIn } from "../support/source.ts";

const OLD = { "s/a/file": "old", lock: "old" };

function change(project: Project, text: string, onPlan = () => {}) {
  const folder = (at) => (Deno.mkdirSync(at), Deno.writeTextFileSync(`${at}/file`, text));
  return transact(project.dir, project.path("lock"), async () => {
    await onPlan();
    return [
      { path: project.path("s/a"), write: folder, keepAt: project.path(`kept/${text}`) },
      { path: project.path("lock"), write: (at) => Deno.writeTextFileSync(at, text) },
    ];
  });
}

/** Runs a change once for each system call that it makes, with `interfere` in front of that call and all later ones. */
async function atEveryCall(interfere, check) {
  const names = ["rename", "makeFolders", "open", "remove", "removeEmpty", "lstat", "list"];
  const real = Object.fromEntries(names.map((name) => [name, os[name]]));
  for (let point = 1, calls = 1; point <= calls; point++) {
    using project = new Project(OLD);
    let isInside = false;
    calls = 0;
    for (const name of names) {
      os[name] = (...args) => {
        if (!isInside && ++calls >= point) {
          isInside = true;
          try {
            interfere(project, calls === point, name);
          } finally {
            isInside = false;
          }
        }
        return real[name](...args);
      };
    }
    const error = await change(project, "new").catch((error) => error).finally(() => Object.assign(os, real));
    await check(project, error, `call ${point}`);
  }
}

const state = (project: Project) => [project.read("s/a/file"), project.read("lock")];

Deno.test("transact is made once when another process finishes it at any moment", () =>
  atEveryCall(
    (project, isFirst) => isFirst && (finishPending(project.dir), tidyStaging(project.dir)),
    (project, error, at) =>
      assert.deepEqual([error, ...state(project), project.read("kept/new/file")], [undefined, "new", "new", "old"], at),
  ));

Deno.test("transact leaves the old or the new when the disk fills up at any moment", () =>
  atEveryCall(
    (_project, _isFirst, name) => {
      if (/rename|makeFolders|open/.test(name)) throw Object.assign(new Error(), { code: "ENOSPC" });
    },
    async (project, error, at) => {
      if (error) assert.match(error.message, /the disk is full/, at);
      finishPending(project.dir);
      const [file, lock] = state(project);
      assert.equal(file, lock, at);
      await change(project, "next");
      assert.deepEqual(state(project), ["next", "next"], at);
    },
  ));

Deno.test("transact loses no edit that is made between a kill at any moment and the next command", () =>
  atEveryCall(
    () => {
      throw new Error("killed");
    },
    (project, _error, at) => {
      if (namesIn(project, "s/a").length === 0) return;
      project.write({ "s/a/mine": "mine" });
      finishPending(project.dir);
      const rescued = namesIn(project, ".skills-toolkit.tmp").filter((name) => name.startsWith("rescued-"));
      const places = ["s/a", ...rescued.map((name) => `.skills-toolkit.tmp/${name}`)];
      assert.ok(places.some((place) => namesIn(project, place).includes("mine")), at);
      assert.equal(...state(project), at);
    },
  ));

Deno.test("transact plans again after another change, even one that left the guard's text the same", async () => {
  using project = new Project(OLD);
  let plans = 0;
  await change(project, "new", () => ++plans === 1 && change(project, "old"));
  assert.deepEqual([plans, ...state(project)], [2, "new", "new"]);
});

Deno.test("transact refuses steps that overlap, a read-only folder and a file in the way, and changes nothing", async () => {
  using project = new Project({ ...OLD, kept: "" });
  const overlapping = ["s", "s/a"].map((path) => ({ path: project.path(path) }));
  await assert.rejects(
    transact(project.dir, project.path("lock"), () => Promise.resolve(overlapping)),
    /share a place/,
  );
  await assert.rejects(change(project, "new"), /a file is in the way/);
  Deno.chmodSync(project.path("s/a"), 0o555);
  await assert.rejects(change(project, "new"), /s\/a is read-only/);
  Deno.chmodSync(project.path("s/a"), 0o755);
  assert.deepEqual([...state(project), namesIn(project, ".skills-toolkit.tmp")], ["old", "old", []]);
});
