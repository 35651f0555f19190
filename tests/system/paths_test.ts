import { posix, win32 } from "node:path";
import { ancestors, below, child, displayPath } from "../../src/system/paths.ts";
import { assert } from "../support/deps.ts";

Deno.test("below() gives the rest of a path, and is not fooled by a shared prefix", () => {
  assert.equal(below("/a/b", "/a/b/c/d.md", posix), "c/d.md");
  assert.equal(below("/a/b", "/a/b", posix), "");
  assert.equal(below("/", "/a", posix), "a");
  assert.equal(below("/a/b", "/a/bc", posix), undefined);
  assert.equal(below("/a/b", "/A/b/c", posix), undefined);
});

Deno.test("below() ignores case on Windows, and knows drives and shares", () => {
  assert.equal(below("C:\\Repo", "c:\\repo\\Skills\\a.md", win32), "Skills/a.md");
  assert.equal(below("C:\\", "C:\\a", win32), "a");
  assert.equal(below("C:\\Repo", "D:\\Repo\\a", win32), undefined);
  assert.equal(below("\\\\host\\share\\", "\\\\host\\share\\a\\b", win32), "a/b");
});

Deno.test("displayPath() writes forward slashes on Windows, and keeps a backslash in a POSIX name", () => {
  assert.equal(displayPath("C:\\repo", "C:\\repo\\.claude\\skills\\a\\SKILL.md", win32), ".claude/skills/a/SKILL.md");
  assert.equal(displayPath("C:\\repo", "D:\\other\\a.md", win32), "D:/other/a.md");
  assert.equal(displayPath("C:\\repo", "builtin:write-skill", win32), "builtin:write-skill");
  assert.equal(displayPath("/repo", "/repo/a\\b.md", posix), "a\\b.md");
  assert.equal(displayPath("/repo", "/repo", posix), ".");
});

Deno.test("ancestors() stops at the given top, or at the root of a drive or share", () => {
  assert.deepEqual(ancestors("/a/b/c", "/a/b", posix), ["/a/b/c", "/a/b"]);
  assert.deepEqual(ancestors("C:\\a\\b", undefined, win32), ["C:\\a\\b", "C:\\a", "C:\\"]);
  assert.deepEqual(ancestors("C:\\a\\b", "c:\\A", win32), ["C:\\a\\b", "C:\\a"]);
  assert.deepEqual(ancestors("\\\\host\\share\\a", undefined, win32), ["\\\\host\\share\\a", "\\\\host\\share\\"]);
});

Deno.test("child() doubles no separator at a root", () => {
  assert.deepEqual([child("/", "a", posix), child("C:\\", "a", win32), child("C:\\a", "b", win32)], [
    "/a",
    "C:\\a",
    "C:\\a\\b",
  ]);
});
