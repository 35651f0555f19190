import { testRule, withBody } from "./findings.ts";

testRule("symlink-escape", {
  "finds a link to a folder outside": [withBody("A.", { "r/data": { link: "../../../../home" } }), "r/data:1"],
  "finds a dead or hidden link that points outside": [
    withBody("A.", { ".key": { link: "/no-such-folder/key" } }),
    ".key:1",
  ],
  "follows a chain through the workspace": [{
    ...withBody("A.", { a: { link: "../../hop" } }),
    hop: { link: "../home" },
  }, "a:1"],
  "leaves links within the skill or the workspace alone": [{
    ...withBody("A.", { a: { link: "SKILL.md" }, b: { link: "../../b.txt" } }),
    "b.txt": "B",
  }],
  "ends on a loop": [withBody("A.", { a: { link: "b" }, b: { link: "a" } })],
});
