import { assert } from "../../support/deps.ts";
import { findingsOf, testRule, withBody } from "./findings.ts";

/** Made up, and joined to its prefix only here so that scanners of this file do not mind it. */
const noise = (length: number) => "q7Rw2MzK5tJ4hB6dVn8Lc3Pf9Gs".repeat(20).slice(0, length);
const pem = (text: string) => ["-----BEGIN PRIVATE", `KEY-----\n${text}\n-----END PRIVATE`, "KEY-----"].join(" ");

for (
  const [prefix, rest] of [
    ["AKIA", noise(16).toUpperCase()],
    ["ghp_", noise(36)],
    ["github_pat_", noise(82)],
    ["glpat-", noise(20)],
    ["xoxb-", `9051-${noise(24)}`],
    ["sk_live_", noise(24)],
    ["sk-ant-", `api03-${noise(90)}`],
    ["sk-proj-", noise(90)],
    ["AIza", noise(35)],
    ["npm_", noise(36)],
    ["hf_", noise(34)],
    ["SG.", `${noise(22)}.${noise(43)}`],
  ] as const
) {
  Deno.test(`leaked-credential finds ${prefix}… and never repeats it`, async () => {
    const found = await findingsOf("leaked-credential", withBody(`\`KEY=${prefix}${rest}\``));
    assert.deepEqual(found.map(({ line, column, severity }) => [line, column, severity]), [[6, 6, "error"]]);
    assert.ok(!JSON.stringify(found).includes(rest.slice(-12)));
  });
}

testRule("leaked-credential", {
  "finds a private key in a resource": [withBody("Sign.", { "a.pem": pem(noise(64)) }), "a.pem:1"],
  "finds a private key in a JSON text": [withBody(JSON.stringify(pem(noise(200)))), 6],
  "leaves a private key's cut opening alone": [withBody(`${pem(`${noise(52)}...`)}\n${pem(`${noise(64)}\n…`)}`)],
  "leaves placeholders alone": [
    withBody(
      ["ghp_" + "x".repeat(36), "AKIA" + "IOSFODNN7EXAMPLE", "sk_live_" + "0".repeat(24), pem("<key>")].join("\n"),
    ),
  ],
  "leaves words that end in a prefix alone": [withBody(`task-${noise(48)}`)],
});
