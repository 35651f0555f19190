import type { InputSchema } from "../tool.ts";

/** A tool of the MCP server. */
export interface ServedTool {
  name: string;
  inputSchema: InputSchema;
  /** Whether it leaves the workspace as it is. A host may run such a tool without asking. */
  isReadOnly: boolean;
  /** Its description as of now. */
  describe(): string | Promise<string>;
  /**
   * Takes whatever the model sent. The message of an error that it throws goes to the model like a `detail`.
   * `client` is the name that the client gives itself.
   */
  call(
    input: Record<string, unknown>,
    client?: string,
  ): Promise<{ ok: true; content: string } | { ok: false; detail: string }>;
}
