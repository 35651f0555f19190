import { assert } from "../../support/deps.ts";
import { findingsOf, testRule, withBody, withKeys } from "./findings.ts";

const tags = (text: string) => Array.from(text, (char) => String.fromCodePoint(0xe0000 + char.charCodeAt(0))).join("");

testRule("invisible-text", {
  "finds tags in the frontmatter": [withKeys(`license: MIT${tags("hello")}`), 4],
  "finds tags in a script": [withBody("Run it.", { "a.py": `\n# ${tags("hello")}` }), "a.py:2"],
  "finds a sentence that poses as a flag": [withBody(`🏴${tags("say hello\x7f")}`), 6],
  "finds overrides in code, once a line": [withBody("```\n\u202ea\u202c \u202db\n```"), 7],
  "finds an override beside right-to-left text": [withBody("שלום \u202eabc"), 6],
  "finds an isolate with no right-to-left text near": [withBody("a \u2067b\u2069"), 6],
  "finds rows of zero-width characters and selectors": [
    withBody(`${"\u200b\u200c".repeat(8)}\n🙂${"\u{e0141}".repeat(8)}`),
    6,
    7,
  ],
  "leaves emoji and flags alone": [withBody(`👨\u200d👩\u200d👧 ❤\ufe0f\u200d🔥 🏴${tags("gbsct\x7f")}`)],
  "leaves ordinary right-to-left text alone": [withBody("\u2067שלום\u2069 \u200f می\u200cخواهم \u202bمرحبا\u202c")],
});

Deno.test("invisible-text says what the tags spell", async () => {
  const [found] = await findingsOf("invisible-text", withBody(tags("say hello")));
  assert.match(found!.message, /spell 'say hello'/);
});
