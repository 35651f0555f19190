/** An agent host whose way of loading skills we can predict. Members may be added. */
export type Host =
  | "codex"
  | "gemini"
  | "opencode"
  | "pi"
  | "claude-code"
  | "claude-api"
  | "vscode"
  | "cursor"
  | "aptbot";

/** Every host, the observed ones first. */
export const HOSTS: readonly Host[] = [
  "codex",
  "gemini",
  "opencode",
  "pi",
  "claude-code",
  "claude-api",
  "vscode",
  "cursor",
  "aptbot",
];
