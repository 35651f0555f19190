import { testRule, withKeys } from "./findings.ts";

testRule("unknown-key", {
  "finds a host's key as well as one's own": [withKeys("model: inherit\nversion: 2"), 4, 5],
  "leaves the format's keys alone": [withKeys("license: MIT\nallowed-tools: Read\nmetadata:\n  version: a")],
});
