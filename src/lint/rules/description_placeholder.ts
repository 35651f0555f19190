import { excerpt } from "../../skill/finding.ts";
import { type Rule, sample } from "../rule.ts";

const PLACEHOLDERS = [
  // In capitals or with a colon; "Todo list for the team" and "TODO.md upkeep" are descriptions.
  /^[[(<]?(?:TODO|TBD|FIXME|XXX)(?:\s*$|\s*[:!\])>–—]|\s*[.-]\s|\s+(?:add|write|fill|describe|complete)\b)/,
  /^\W*(?:todo|tbd|fixme|wip|x{3,}|n\/a|none|test|placeholder|coming soon|no description)?\W*$/i,
  /^(?:todo|tbd|fixme):|^lorem ipsum/i,
  /^\W*(?:(?:a|the|your|my|add|insert|enter|short|brief|skill|skill's|one-line)\s+)*description(?:\s+(?:of|the|this|your|skill|goes|here))*\W*$/i,
  /^(?:replace (?:this |me )?with (?:a |the |your )?(?:\w+ )?description\b|(?:a (?:\w+ )?description of |describe )?what (?:this|the|your) skill does(?:\W*$|,? and (?:when|how) [\w ]{1,40}\W*$))/i,
  /^(?:<[^<>]*>|\{\{[^{}]*\}\}|\$?\{[^{}]*\}|\[[^[\]]*\])$/,
];

export const descriptionPlaceholder: Rule = {
  id: "description-placeholder",
  severity: "warning",
  preset: "recommended",
  summary: "The description is a placeholder, or only repeats the name.",
  why: "The description is all that a model sees when it picks a skill, so it will not pick this one.",
  bad: sample({ description: "TODO" }),
  good: sample(),
  field({ key, valueAt }, _value, { document: { name, description } }, report): void {
    if (key !== "description" || description === undefined) return;
    // `\W` would take a whole Chinese description for punctuation.
    const latin = description.slice(0, 300).replace(/[\u00c0-\u1fff\u3040-\ud7ff]/g, "a");
    if (description !== name && !PLACEHOLDERS.some((shape) => shape.test(latin))) return;
    report({
      field: key,
      at: valueAt,
      problem: description === name ? "only repeats the name" : `is the placeholder '${excerpt(description)}'`,
      expected: "a sentence on what the skill does and when to use it",
      found: description,
    });
  },
};
