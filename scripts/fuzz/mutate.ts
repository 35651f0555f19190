import type { Random } from "./random.ts";
import type { Target } from "./target.ts";

/** In an input, U+F780 to U+F7FF stand for the bytes 0x80 to 0xFF, so that a text can hold broken UTF-8. */
const RAW_BYTE = /([\uf780-\uf7ff])/;
const CHARACTERS = [..."\n\n\r\t  \0\x1b\x7f\x85\xa0\u2028\u3000\ufeff\ufffd\ue000\uf7ff\uf7c3é😀\"'\\-#:,0a", "\r\n"];

/** The bytes that an input stands for. */
export function bytesOf(input: string): Uint8Array {
  const encoder = new TextEncoder();
  const bytes = new Uint8Array(input.length * 3);
  let length = 0;
  input.split(RAW_BYTE).forEach((piece, index) => {
    if (index % 2) bytes[length++] = piece.charCodeAt(0) & 0xff;
    else length += encoder.encodeInto(piece, bytes.subarray(length)).written;
  });
  return bytes.subarray(0, length);
}

function changeOnce(text: string, seeds: string[], words: string[], random: Random): string {
  const anywhere = random.below(text.length + 1);
  const at = random.pick([anywhere, anywhere, text.lastIndexOf("\n", anywhere) + 1, text.indexOf(": ", anywhere) + 2]);
  const splice = (length: number, piece: string): string => text.slice(0, at) + piece + text.slice(at + length);
  const other = random.pick(seeds);
  const from = random.below(other.length);
  return random.pick([
    () => splice(0, random.pick(words)),
    () => splice(0, random.pick(words) + random.pick(words)),
    () => splice(Math.max(0, text.indexOf("\n", at) - at), random.pick(words)),
    () => splice(random.below(2), random.pick(CHARACTERS)),
    () => splice(1 + random.below(12), ""),
    () => splice(0, other.slice(from, from + random.below(80))),
    () => splice(0, text.slice(at, text.indexOf("\n", at) + 1)),
    () => random.pick([text.slice(0, at), text.replace(/\r?\n/g, random.pick(["\r\n", "\r"])), text]),
  ])();
}

/** A seed with a few changes. One time in `stretchEvery`, a piece is then repeated up to the target's limit. */
export function mutate(seeds: string[], { words, longest }: Target, random: Random, stretchEvery: number): string {
  let text = random.pick(seeds);
  for (let left = 1 + random.below(5); left > 0; left--) text = changeOnce(text, seeds, words, random);
  if (random.below(stretchEvery) > 0) return text.toWellFormed();
  const at = random.below(text.length + 1);
  const piece = random.pick([...words, ...CHARACTERS]) + random.pick(["", "", random.pick(words), " ", "\n"]);
  const room = Math.max(0, random.pick([longest, Math.min(longest, 60_000)]) - text.length);
  return (text.slice(0, at) + piece.repeat(room / bytesOf(piece).length) + text.slice(at)).toWellFormed();
}
