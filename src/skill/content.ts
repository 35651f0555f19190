import type { Fences } from "./fences.ts";

const UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** The text of bytes that are UTF-8. A byte order mark stays, so that it can be reported. */
export function decode(bytes: Uint8Array): string | undefined {
  try {
    return UTF8.decode(bytes);
  } catch {
    return undefined;
  }
}

/** A skill's instructions, from their first line that says something, with `\n` for every line break. */
export function contentOf({ text, fences }: { text: string; fences?: Fences }): string {
  const body = text.slice(fences?.bodyStart).replace(/\r\n?/g, "\n");
  return body.slice(body.lastIndexOf("\n", body.search(/\S|$/)) + 1);
}
