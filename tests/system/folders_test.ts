import { userFolder } from "../../src/system/folders.ts";
import { assert } from "../support/deps.ts";

function folders(platform: "linux" | "macos" | "windows", variables: Record<string, string>) {
  const environment = { platform, env: (name: string) => variables[name] };
  return [userFolder("state", environment), userFolder("cache", environment)];
}

Deno.test("userFolder() follows each platform's custom", () => {
  assert.deepEqual(folders("linux", { HOME: "/home/u" }), ["/home/u/.local/state/skills", "/home/u/.cache/skills"]);
  assert.deepEqual(folders("macos", { HOME: "/Users/u" }), [
    "/Users/u/Library/Application Support/skills",
    "/Users/u/Library/Caches/skills",
  ]);
  assert.deepEqual(folders("windows", { LOCALAPPDATA: "D:\\Local", HOME: "/c/Users/u" }), [
    "D:\\Local\\skills\\State",
    "D:\\Local\\skills\\Cache",
  ]);
  assert.equal(folders("windows", { USERPROFILE: "C:\\Users\\u" })[0], "C:\\Users\\u\\AppData\\Local\\skills\\State");
});

Deno.test("userFolder() prefers our own variable, then an absolute XDG one", () => {
  assert.deepEqual(
    folders("macos", { HOME: "/u", SKILLS_STATE_DIR: "/s", XDG_STATE_HOME: "/x", XDG_CACHE_HOME: "/y" }),
    ["/s", "/y/skills"],
  );
  assert.equal(
    folders("linux", { HOME: "/u", SKILLS_STATE_DIR: "", XDG_STATE_HOME: "here" })[0],
    "/u/.local/state/skills",
  );
});

Deno.test("userFolder() gives nothing without a home", () => {
  assert.deepEqual(folders("linux", {}), [undefined, undefined]);
});
