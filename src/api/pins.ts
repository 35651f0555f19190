import type { Listing } from "../catalog/layers.ts";
import type { Diagnostic } from "../skill/diagnostic.ts";
import { excerpt, type Fault, toDiagnostic } from "../skill/finding.ts";
import { didYouMean } from "../skill/suggest.ts";

/** The pins that get room kept for them, and a warning for those that do not. */
export interface Pinning {
  pins: string[];
  diagnostics: Diagnostic[];
}

/** Takes pins in order while they fit their share. `costs` has each skill that the model may invoke; `file` is blamed. */
export function admitPins(
  wanted: string[],
  costs: Map<string, number>,
  share: number,
  listing: Listing,
  file: string,
): Pinning {
  const pinning: Pinning = { pins: [], diagnostics: [] };
  function warn(rule: string, fault: Omit<Fault, "field">): void {
    pinning.diagnostics.push(toDiagnostic({ ...fault, rule, field: "pins", severity: "warning", stage: "load" }, file));
  }
  const over: string[] = [];
  let needed = 0;
  let room = share;
  for (const name of new Set(wanted)) {
    const cost = costs.get(name);
    if (cost === undefined) {
      const why = listing.skills.has(name)
        ? "the model may not invoke"
        : listing.unlisted.has(name)
        ? "is too broken to list"
        : "is no skill";
      const cure = didYouMean(name, costs.keys()).trim();
      warn("pin-unknown", {
        problem: `has '${excerpt(name)}', which ${why}`,
        expected: "a skill that can be in the index",
        found: name,
        cure,
      });
      continue;
    }
    needed += cost;
    if (cost > room) over.push(name);
    else {
      pinning.pins.push(name);
      room -= cost;
    }
  }
  if (over.length > 0) {
    warn("pins-over-share", {
      problem: `needs ${needed} tokens`,
      expected: `at most their share of ${share}`,
      found: over.join(", "),
      cure: `No room is kept for ${excerpt(over.join(", "))}. Pin fewer, or raise pinShare or the budget.`,
    });
  }
  return pinning;
}
