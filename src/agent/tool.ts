/** The JSON Schema of a tool's input. */
export type InputSchema = {
  type: "object";
  properties: Record<string, { type: "string" | "integer"; description: string }>;
  required: string[];
  additionalProperties: false;
};

/** A tool for a model, in the plain form that agent SDKs take or wrap in a line. */
export interface Tool<Result> {
  /** What the model calls it by. */
  name: string;
  /** Tells the model when and how to use it. */
  description: string;
  /** The JSON Schema of its input, by the name that MCP gives it. */
  inputSchema: InputSchema;
  /** The same schema, by the name that OpenAI's and Google's APIs give it. */
  parameters: InputSchema;
  /** Takes whatever the model sent. A failure is a result, not an exception. */
  execute(input: unknown): Promise<Result>;
}

/** The schema of an object with these properties and no others. */
export function objectSchema(properties: InputSchema["properties"], required: string[] = []): InputSchema {
  return { type: "object", properties, required, additionalProperties: false };
}
