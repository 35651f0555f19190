import { parseShell } from "../../deps/shell.ts";
import { ifPossible } from "../../system/files.ts";
import { homeFolder } from "../../system/folders.ts";
import { basename, resolve } from "../../system/paths.ts";
import { patchedFiles } from "./event.ts";

/** The files that a shell command printed and wrote, as far as its text tells. The paths are absolute. */
export interface Touched {
  read: string[];
  edited: string[];
}

const PRINTERS = /^(?:cat|head|tail|sed|awk|nl|less|more|bat|batcat|type|get-content|gc)$/i;
const SHELLS = /^(?:ba|z|da)?sh$/;
/** A longer command is a file being written, whose path comes first. */
const MOST_CHARACTERS = 20_000;
const MOST_NESTING = 3;

/** A here-document's lines are data. */
function withoutHereDocuments(command: string): string[] {
  let end: string | undefined;
  return command.replace(/\\\r?\n/g, " ").split(/\r?\n/).filter((line) => {
    const isData = end !== undefined;
    end = isData ? (line.trim() === end ? undefined : end) : /(?<!<)<<-?\s*["']?(\w+)/.exec(line)?.[1];
    return !isData;
  });
}

/** Finds the files in a command. It runs nothing, so a path that comes from a glob or a variable is not seen. */
export function filesIn(command: string, start: string, depth: number = 0): Touched {
  const touched: Touched = { read: [], edited: patchedFiles(command).map((file) => resolve(start, file)) };
  let cwd = start;
  const absolute = (path: string): string => resolve(cwd, path.replace(/^~(?=\/)/, homeFolder() ?? "~"));

  function finish(words: string[], inputs: string[], outputs: string[]): void {
    const [program = "", ...args] = words.slice(Math.max(0, words.findIndex((word) => !/^\w+=/.test(word))));
    const name = basename(program);
    const operands = args.filter((arg) => !arg.startsWith("-"));
    touched.edited.push(...outputs.map(absolute));
    if (name === "cd") cwd = absolute(operands[0] ?? ".");
    else if (
      name === "tee" || (/^(?:sed|perl)$/.test(name) && args.some((arg) => /^-[a-zA-Z]*i|^--in-place/.test(arg)))
    ) {
      touched.edited.push(...operands.map(absolute));
    } else if (SHELLS.test(name) && args.some((arg) => /^-\w*c$/.test(arg)) && depth < MOST_NESTING) {
      const inner = filesIn(operands[0] ?? "", cwd, depth + 1);
      touched.read.push(...inner.read);
      touched.edited.push(...inner.edited);
    } // What goes into a file, the model does not see.
    else if (PRINTERS.test(name) && outputs.length === 0) touched.read.push(...[...operands, ...inputs].map(absolute));
  }

  for (const line of withoutHereDocuments(command.slice(0, MOST_CHARACTERS))) {
    let [words, inputs, outputs]: string[][] = [[], [], []];
    let redirect: string[] | undefined;
    const variable = (name: string): string =>
      (name === "HOME" ? homeFolder() : name === "PWD" ? cwd : undefined) ?? `$${name}`;
    for (const token of ifPossible(() => parseShell(line.replace(/\s2>>?\s*\S+/g, " "), variable)) ?? []) {
      const op = typeof token !== "string" && "op" in token ? token.op : undefined;
      if (typeof token === "string" || op === "glob") {
        if (typeof token === "string") (redirect ?? words!).push(token);
        redirect = undefined;
      } else if (op === ">" || op === ">>" || op === "<") redirect = op === "<" ? inputs : outputs;
      else {
        finish(words!, inputs!, outputs!);
        [words, inputs, outputs] = [[], [], []];
      }
    }
    finish(words!, inputs!, outputs!);
  }
  return touched;
}
