import { testRule, withBody, withKeys } from "./findings.ts";

testRule("unused-suppression", {
  "finds a comment for another line": [withBody("<!-- skills-disable-next-line broken-link -->\nA.\n[a](gone.md)"), 6],
  "finds the idle one of two rules": [withBody("<!-- skills-disable broken-link, home-path -->\n[a](gone.md)"), 6],
  "finds one in the frontmatter": [withKeys("# skills-disable key-typo"), 4],
  "leaves an example in code alone": [withBody("`<!-- skills-disable broken-link -->`")],
});
