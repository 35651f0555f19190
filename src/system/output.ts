import { causeOf, codeOf, SkillsError } from "./errors.ts";
import { pause } from "./input.ts";
import { os } from "./os.ts";
import type { Stream } from "./runtime.ts";

/** How much text is encoded at a time, so that a huge report is not held twice. */
const PIECE = 1 << 20;

/** Writes all of a text. A reader that has gone away, as `head` does, is no error. */
export function print(stream: Stream, text: string): void {
  for (let start = 0, end; start < text.length; start = end) {
    end = start + PIECE + (text.codePointAt(start + PIECE - 1)! > 0xffff ? 1 : 0);
    write(stream, new TextEncoder().encode(text.slice(start, end)));
  }
}

function write(stream: Stream, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) {
    try {
      done += os.write(stream, bytes.subarray(done));
    } catch (error) {
      const code = codeOf(error);
      if (code === "EAGAIN") pause();
      else if (code === "EPIPE" || code === "EOF" || code === "ECONNRESET" || stream === "stderr") return;
      else throw new SkillsError("system", `cannot write the output: ${causeOf(error)}`);
    }
  }
}

/** Whether a stream should get colour. */
export function hasColour(stream: Stream): boolean {
  return os.isTerminal(stream) && !os.env("NO_COLOR") && os.env("TERM") !== "dumb";
}
