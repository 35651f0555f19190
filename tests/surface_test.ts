import { assert } from "./support/deps.ts";
import { publicSurface } from "./support/surface.ts";

const PINNED = new URL("./fixtures/surface.txt", import.meta.url);

Deno.test("the public surface loses nothing, and gains nothing by accident", async () => {
  const current = await publicSurface();
  const read = () => Deno.readTextFileSync(PINNED).split("\n").filter(Boolean);
  // An update only ever adds lines, so it cannot wave a removal through.
  if (Deno.env.get("UPDATE_GOLDEN")) {
    Deno.writeTextFileSync(PINNED, `${[...new Set([...read(), ...current])].sort().join("\n")}\n`);
  }
  const pinned = read();
  assert.deepEqual(pinned.filter((line) => !current.includes(line)), [], "Users' programs rely on these.");
  assert.deepEqual(
    current.filter((line) => !pinned.includes(line)),
    [],
    "To promise these for good, run with UPDATE_GOLDEN=1.",
  );
});
