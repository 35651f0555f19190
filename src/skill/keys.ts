/** The keys of the open Agent Skills format. */
export const FORMAT_KEYS: readonly string[] = [
  "name",
  "description",
  "license",
  "compatibility",
  "metadata",
  "allowed-tools",
];

/** Keys that hosts read as one text. */
export const TEXT_KEYS: readonly string[] = [
  "name",
  "description",
  "license",
  "compatibility",
  "when_to_use",
  "argument-hint",
  "model",
  "agent",
  "display-name",
];

/** Every key that the format or some host gives a meaning. */
export const KNOWN_KEYS: ReadonlySet<string> = new Set([
  ...FORMAT_KEYS,
  ...TEXT_KEYS,
  "disable-model-invocation",
  "disableModelInvocation",
  "user-invocable",
  "background",
  "arguments",
  "disallowed-tools",
  "paths",
  "globs",
  "effort",
  "context",
  "shell",
  "hooks",
  "default-enabled",
  "fallback",
  "tags",
]);

/** Whether a key is one of the {@link KNOWN_KEYS}, or a required one in another case. */
export function isKnownKey(key: string): boolean {
  return KNOWN_KEYS.has(key) || /^(?:name|description)$/i.test(key);
}

/** Whether frontmatter lets a model pick the skill. Hosts differ on "yes" and the like; the author's wish is plain. */
export function isModelInvocable(frontmatter: Record<string, unknown>): boolean {
  const value = frontmatter["disable-model-invocation"] ?? frontmatter.disableModelInvocation;
  return value === undefined || typeof value === "object" || !/^(true|yes|on|1)$/i.test(String(value));
}
