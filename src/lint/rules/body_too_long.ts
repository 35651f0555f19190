import { countExactly } from "../../prompt/tokens.ts";
import { contentOf } from "../../skill/content.ts";
import { exceedsBytes, grouped } from "../../skill/limits.ts";
import { type Rule, sample } from "../rule.ts";

const MOST_LINES = 500;
const MOST_TOKENS = 5000;
/** No real text fits this many characters into that many tokens, so counting further would only cost time. */
const MOST_COUNTED = 100_000;

async function excessOf(content: string): Promise<string | undefined> {
  const lines = content.split("\n").length;
  if (lines > MOST_LINES) return `${grouped(lines)} lines`;
  const tokens = exceedsBytes(content, MOST_TOKENS) ? await countExactly(content.slice(0, MOST_COUNTED)) : 0;
  if (tokens > MOST_TOKENS) return `${content.length > MOST_COUNTED ? "over " : ""}${grouped(tokens)} tokens`;
}

export const bodyTooLong: Rule = {
  id: "body-too-long",
  severity: "warning",
  preset: "strict",
  summary: "The body has more than 500 lines or 5,000 tokens.",
  why: "All of it enters the context on each use. Reference material costs nothing in a file that the body links to.",
  bad: sample({ body: "Compress the next log.\n".repeat(501) }),
  good: sample(),
  async skill({ document }, report): Promise<void> {
    const excess = document.fences && await excessOf(contentOf(document).trimEnd());
    if (!excess) return;
    const start = document.fences!.bodyStart;
    report({
      field: "body",
      at: { start, end: start },
      problem: `has ${excess}`,
      expected: `at most ${MOST_LINES} lines and ${grouped(MOST_TOKENS)} tokens`,
      cure: "Move what is not needed every time to files beside the skill, and link to them.",
    });
  },
};
