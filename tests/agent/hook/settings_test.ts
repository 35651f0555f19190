import { Settings } from "../../../src/agent/hook/settings.ts";
import { assert, fc } from "../../support/deps.ts";

const open = (text: string, launcher = "skills") => new Settings(text, "gemini", launcher, "settings.json");
const THEIRS = { matcher: "x", hooks: [{ type: "command", command: "other hook --host gemini" }] };

function roundTrip(text: string) {
  const installed = open(text).install();
  assert.equal(installed.split("skills hook --host gemini").length - 1, 3);
  assert.equal(open(installed).install(), installed);
  assert.equal(open(installed).uninstall(), text);
  return installed;
}

Deno.test("Settings gives any layout back byte for byte, with other people's hooks", () => {
  const hooks = fc.constantFrom(undefined, { AfterTool: [THEIRS] }, { Other: [], SessionStart: [THEIRS, THEIRS] });
  const layout = [fc.constantFrom("", "  ", "    ", "\t"), fc.constantFrom("\n", "\r\n")] as const;
  fc.assert(
    fc.property(hooks, fc.jsonValue(), ...layout, (hooks, value, indent, newline) => {
      const installed = roundTrip(`${JSON.stringify({ hooks, value }, null, indent)}\n`.replaceAll("\n", newline));
      assert.equal(installed, `${JSON.stringify(JSON.parse(installed), null, indent)}\n`.replaceAll("\n", newline));
    }),
    { seed: 1 },
  );
});

Deno.test("Settings leaves comments, a BOM and odd spacing where they were", () => {
  assert.match(roundTrip('// top\n{\n  "a": [1,2] // why, so\n  /* end */\n}'), /\[1,2\], \/\/ why, so\n/);
  for (const text of ['\ufeff{ "a" : 1 }', "{}", "{ // none\n}", '{"hooks": {\n // later\n}}']) roundTrip(text);
});

Deno.test("Settings changes the launcher in place, and keeps the user's flags", () => {
  const tuned = open("{}").install().replace("--host gemini", "--host gemini --user");
  assert.equal(open(tuned, "deno task skills").install(), tuned.replaceAll('"skills hook', '"deno task skills hook'));
});

Deno.test("Settings takes only our hook out of a shared group", () => {
  const text = (...hooks: object[]) => JSON.stringify({ hooks: { AfterTool: [{ hooks }] } }, null, 2);
  const settings = open(text({ command: "skills hook --host gemini" }, THEIRS.hooks[0]!));
  assert.equal(settings.uninstall(), text(THEIRS.hooks[0]!));
  assert.deepEqual(settings.strangers(), ["other"]);
});

Deno.test("Settings refuses a wrong shape, and says where", () => {
  const shapes = ["[]", "null", '{"hooks":{"AfterTool":{}}}', '{"hooks":{"AfterTool":[1]}}', '{"hooks":{},"hooks":{}}'];
  for (const text of ["{", '{"a":1,}', '{"hooks":[]}', ...shapes]) {
    assert.throws(() => open(text).install(), /settings\.json:1:\d+: /);
    assert.throws(() => open(text).uninstall(), /settings\.json:1:\d+: /);
  }
});
