import type { Vocabulary } from "../config/config.ts";
import { HOSTS } from "../hosts/ids.ts";
import { RULE_IDS } from "../lint/ids.ts";

/** The names that a config may use. */
export const VOCABULARY: Vocabulary = { ruleIds: RULE_IDS, hosts: HOSTS };
