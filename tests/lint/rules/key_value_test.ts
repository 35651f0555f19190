import { testRule, withKeys } from "./findings.ts";

testRule("key-value", {
  "finds metadata that is no map": [withKeys("metadata:\n  - a"), 4],
  "finds a choice that no host takes": [withKeys("effort: huge\ncontext: inline\nshell: zsh"), 4, 5, 6],
  "finds a switch that some host would miss": [
    withKeys('disable-model-invocation: "true"\nuser-invocable: never'),
    4,
    5,
  ],
  "finds a wrong type": [withKeys("allowed-tools:\n  Bash: true\nmodel: [a]\nhooks: none"), 4, 6, 7],
  "counts compatibility in code points": [withKeys(`compatibility: ${"🙂".repeat(500)}`)],
  "finds compatibility past 500 characters": [withKeys(`compatibility: ${"a".repeat(501)}`), 4],
  "leaves what hosts take alone": [
    withKeys("argument-hint: [file]\nallowed-tools: [Read]\npaths: a, b\nuser-invocable: no\nmetadata:"),
  ],
});
