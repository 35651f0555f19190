import { type Rule, sample } from "../rule.ts";

export const unclosedFence: Rule = {
  id: "unclosed-fence",
  severity: "warning",
  preset: "recommended",
  summary: "A code fence never closes.",
  why: "The instructions after it read as code. The cause is often further up: a code block inside another one, with " +
    "a fence just as long, ends the outer block early.",
  bad: sample({ body: "```sh\ngzip *.log\n\nThen report the space saved." }),
  good: sample({ body: "```sh\ngzip *.log\n```\n\nThen report the space saved." }),
  page(page, _skill, report): void {
    const at = page.markdown.unclosedFence();
    if (!at) return;
    const found = page.text.slice(at.start, at.end);
    const fence = /^(?:`+|~+)/.exec(found)![0];
    const nested =
      " If this line should close an outer block, that block ended at an inner fence: make the outer pair longer.";
    report({
      field: page.fieldAt(at.start),
      at,
      problem: "has a code fence that never closes",
      expected: `a line of ${fence.slice(0, 20)} after the code`,
      found,
      cure: `All that follows reads as code.${found === fence ? nested : ""}`,
    });
  },
};
