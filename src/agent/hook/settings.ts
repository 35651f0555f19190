import { type JsonNode, type ParseError, parseTree, printParseErrorCode } from "../../deps/jsonc.ts";
import { SkillsError } from "../../system/errors.ts";
import type { HookHost } from "./hosts.ts";
import { append, remove, replace } from "./json_edit.ts";
import { SETUPS } from "./setups.ts";

/** A hook in the settings that runs `hook --host HOST`. */
interface Found {
  event: string;
  command: JsonNode;
  /** What stands before `hook`. */
  launcher: string;
}

const KINDS = { object: "an object", array: "a list" } as const;

/** Edits the text of one host's settings. Text that the host could not read is thrown as a `SkillsError`. */
export class Settings {
  readonly #host: HookHost;
  readonly #launcher: string;
  readonly #shownPath: string;
  #text: string;

  /** `launcher` is the command that starts us. */
  constructor(text: string, host: HookHost, launcher: string, shownPath: string) {
    this.#text = text;
    this.#host = host;
    this.#launcher = launcher;
    this.#shownPath = shownPath;
  }

  /** The text with our hooks. One that is there keeps the matcher, timeout and flags that its user gave it. */
  install(): string {
    const { events, timeout } = SETUPS[this.#host];
    const hooks = [{ type: "command", command: `${this.#launcher} hook --host ${this.#host}`, timeout }];
    for (const { command, launcher } of this.#ours().reverse()) {
      if (launcher === this.#launcher) continue;
      this.#text = replace(this.#text, command, this.#launcher + command.value.slice(launcher.length));
    }
    for (const [event, filter] of Object.entries(events)) {
      if (this.#ours().some((found) => found.event === event)) continue;
      const group = { ...filter, hooks };
      const root = this.#parse();
      const table = this.#member(root, "hooks", "object");
      const groups = table && this.#member(table, event, "array");
      if (groups) this.#text = append(this.#text, groups, group);
      else if (table) this.#text = append(this.#text, table, [group], event);
      else this.#text = append(this.#text, root, { [event]: [group] }, "hooks");
    }
    return this.#text;
  }

  /** The text without our hooks, and without what held nothing else. */
  uninstall(): string {
    for (let found; (found = this.#ours().at(-1));) {
      let node = found.command.parent!.parent!;
      if (this.#isAlone(node)) {
        // From a hook to its group, then to the event's property, then to `hooks`.
        node = node.parent!.parent!.parent!;
        while (this.#isAlone(node) && node.parent!.parent) node = node.parent!.parent;
      }
      this.#text = remove(this.#text, node);
    }
    return this.#text;
  }

  /** The commands that look like ours but may be another program's, and so are never touched. */
  strangers(): string[] {
    return [...new Set(this.#found().filter((found) => !this.#isOurs(found)).map(({ launcher }) => launcher))];
  }

  #isAlone({ offset, length, parent }: JsonNode): boolean {
    const around = this.#text.slice(parent!.offset + 1, offset) +
      this.#text.slice(offset + length, parent!.offset + parent!.length - 1);
    return around.trim() === "";
  }

  #isOurs({ launcher }: Found): boolean {
    return launcher === this.#launcher || /\bskills\b/.test(launcher);
  }

  #ours(): Found[] {
    return this.#found().filter((found) => this.#isOurs(found));
  }

  #found(): Found[] {
    const table = this.#member(this.#parse(), "hooks", "object");
    const pattern = new RegExp(`^(.+) hook --host ${this.#host}(?: --[^;&|]*)?$`);
    const found = Object.keys(SETUPS[this.#host].events).flatMap((event) =>
      (table && this.#member(table, event, "array")?.children || [])
        .flatMap((group) => this.#member(this.#require(group, "object", `an item of '${event}'`), "hooks", "array"))
        .flatMap((hooks) => hooks?.children ?? [])
        .flatMap((hook) => {
          const command = this.#member(this.#require(hook, "object", "a hook"), "command");
          const launcher = pattern.exec(command?.value)?.[1];
          return command && launcher ? { event, command, launcher } : [];
        })
    );
    return found.sort((a, b) => a.command.offset - b.command.offset);
  }

  #parse(): JsonNode {
    const errors: ParseError[] = [];
    const disallowComments = !SETUPS[this.#host].allowsComments;
    const root = parseTree(this.#text.replace(/^\ufeff/, " "), errors, { disallowComments });
    const [first] = errors;
    if (!first) return this.#require(root!, "object", "the file");
    const cause = printParseErrorCode(first.error).replace(/\B[A-Z]/g, " $&").toLowerCase();
    throw this.#refusal(first.offset, `not valid JSON (${cause})`);
  }

  #member(object: JsonNode, key: string, kind?: keyof typeof KINDS): JsonNode | undefined {
    const [property, repeat] = object.children!.filter(({ children }) => children![0]!.value === key);
    if (repeat) throw this.#refusal(repeat.offset, `'${key}' is given twice, expected it once`);
    const value = property?.children?.[1];
    return value && kind ? this.#require(value, kind, `'${key}'`) : value;
  }

  #require(node: JsonNode, kind: keyof typeof KINDS, what: string): JsonNode {
    if (node.type !== kind) throw this.#refusal(node.offset, `expected ${what} to be ${KINDS[kind]}`);
    return node;
  }

  #refusal(offset: number, fault: string): SkillsError {
    const lines = this.#text.slice(0, offset).split("\n");
    const place = `${this.#shownPath}:${lines.length}:${lines.at(-1)!.length + 1}`;
    return new SkillsError("bad_config", `${place}: ${fault}. The file was left as it is.`);
  }
}
