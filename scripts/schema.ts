/** Writes the config's JSON Schema from the schema that checks it. */
import { toJsonSchema } from "npm:@valibot/to-json-schema@1.8.1";
import { VOCABULARY } from "../src/api/vocabulary.ts";
import { configSchema } from "../src/config/schema.ts";

/** Where the schema is kept. */
export const SCHEMA_FILE: URL = new URL("../skills.config.schema.json", import.meta.url);

/** The schema's text. */
export function schemaText(): string {
  const schema = toJsonSchema(configSchema(VOCABULARY), { definitions: {} });
  return `${JSON.stringify({ title: "skills.config.yaml", ...schema }, null, 2)}\n`;
}

if (import.meta.main) Deno.writeTextFileSync(SCHEMA_FILE, schemaText());
