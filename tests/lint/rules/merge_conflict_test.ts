import { testRule, withBody } from "./findings.ts";

const CONFLICT = ["<".repeat(7) + " HEAD", "a", "=".repeat(7), "b", ">".repeat(7) + " topic"].join("\n");

testRule("merge-conflict", {
  "reports each conflict once": [withBody(`${CONFLICT}\n\n${CONFLICT}`), 6, 12],
  "finds one with CRLF": [withBody(CONFLICT.replaceAll("\n", "\r\n")), 6],
  "finds a marker that was left behind": [withBody("b\n>>>>>>> topic"), 7],
  "finds one in a linked resource": [withBody("[a](a.md)", { "a.md": CONFLICT }), "a.md:1"],
  "takes one in code for an example": [withBody(`~~~\n${CONFLICT}\n~~~`)],
  "leaves a heading's underline alone": [withBody("Heading\n=======")],
  "leaves an edit block alone": [withBody(CONFLICT.replace("HEAD", "SEARCH").replace("topic", "REPLACE"))],
});
