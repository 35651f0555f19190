import { testRule, withBody } from "./findings.ts";

testRule("home-path", {
  "finds each system's home folders": [withBody("/home/kim/a\n`/Users/kim/a`\nC:\\Users\\kim\\a"), 6, 7, 8],
  "finds one in a script": [withBody("A.", { "a.sh": "cd /home/kim/a" }), "a.sh:1"],
  "leaves stand-ins and addresses alone": [
    withBody("~/a /home/user/a /Users/<name>/a /home/$USER/a https://example.com/home/kim/a"),
  ],
});
