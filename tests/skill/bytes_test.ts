import { Buffer } from "node:buffer";
import { readBytes, readHeadBytes } from "../../src/skill/bytes.ts";
import { toDiagnostics } from "../../src/skill/finding.ts";
import { assert } from "../support/deps.ts";
import { described, file, KEYS } from "./samples.ts";

const PLACE = { fileName: "SKILL.md", placeName: "tidy" };

function read(bytes: Uint8Array) {
  const { description, findings, text } = readBytes(bytes, PLACE);
  const faults = toDiagnostics(findings, "SKILL.md", text).filter(({ rule }) => rule === "invalid-encoding");
  for (const { message } of faults) assert.match(message, /Save it as UTF-8/);
  return [description, ...faults.map((d) => `${d.stage} ${d.field} ${d.line}:${d.column}`)];
}

Deno.test("readBytes refuses UTF-16 of either order, with or without a byte order mark", () => {
  for (const text of [file(KEYS), `\ufeff${file(KEYS)}`]) {
    for (const bytes of [Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
      assert.deepEqual(read(bytes), [undefined, "discover file 1:1"]);
    }
  }
});

Deno.test("readBytes refuses Latin-1 in the frontmatter, at the first bad byte", () => {
  assert.deepEqual(read(Buffer.from(described("Café"), "latin1")), [undefined, "discover file 3:17"]);
});

Deno.test("readBytes lists a skill with Latin-1 in its body, whatever lies above the fence", () => {
  assert.deepEqual(read(Buffer.from(`${file(KEYS)}Café`, "latin1")), ["Tidies logs.", "load body 7:4"]);
  const commented = `<!--\n---\n-->\n${file(KEYS)}é`;
  assert.deepEqual(read(Buffer.from(commented, "latin1")), ["Tidies logs.", "load body 10:1"]);
});

Deno.test("readBytes tells a real replacement character from a bad or cut-off byte", () => {
  const valid = Buffer.from(`${described("a\ufffd")}🧵\ufffd`);
  assert.deepEqual(read(valid), ["a\ufffd"]);
  for (const bad of [[0xff], [0xef], [0xef, 0xbf], [0xef, 0xbf, 0x41]]) {
    assert.deepEqual(read(Buffer.from([...valid, ...bad])), ["a\ufffd", "load body 7:4"]);
  }
});

Deno.test("readBytes keeps the name of broken frontmatter only where its own line gives it", () => {
  const nameIn = (yaml: string) => readBytes(Buffer.from(file(yaml)), PLACE).name;
  assert.equal(nameIn("name: 'other' # a\ndescription: [\n"), "other");
  assert.equal(nameIn("name: two words\nstray\n"), undefined);
});

Deno.test("readHeadBytes gives nothing until it has the whole closing line, wherever the bytes stop", () => {
  const bytes = Buffer.from(`\ufeff${described("扣\n---x: 1")}`);
  const complete = bytes.lastIndexOf("---\n") + 4;
  for (let length = 0; length <= bytes.length; length++) {
    assert.equal(readHeadBytes(bytes.subarray(0, length), PLACE)?.description, length < complete ? undefined : "扣");
  }
});
