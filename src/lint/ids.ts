import { CHECKS } from "../skill/checks.ts";
import { RULES } from "./rules.ts";

/** Every id that a config, a flag or a comment may name. */
export const RULE_IDS: readonly string[] = [...Object.keys(CHECKS), ...RULES.map(({ id }) => id)];
