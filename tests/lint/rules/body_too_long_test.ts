import { testRule, withBody } from "./findings.ts";

testRule("body-too-long", {
  "allows 500 lines": [withBody("A.\n".repeat(500))],
  "finds 501 lines": [withBody("A.\n".repeat(501)), 5],
  "finds many tokens on few lines": [withBody("word ".repeat(5100)), 5],
  "counts tokens, not characters": [withBody("information ".repeat(4000))],
});
