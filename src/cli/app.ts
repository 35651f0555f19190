import {
  type Application,
  ArgumentScannerError,
  buildApplication,
  buildRouteMap,
  formatMessageForArgumentScannerError,
  text_en,
} from "../deps/stricli.ts";
import { VERSION } from "../system/version.ts";
import { addCommand } from "./commands/add.ts";
import { completionsCommand } from "./commands/completions.ts";
import { discoverCommand } from "./commands/discover.ts";
import { draftCommands } from "./commands/draft.ts";
import { hookCommands } from "./commands/hook.ts";
import { hostsCommand } from "./commands/hosts.ts";
import { indexCommand } from "./commands/index.ts";
import { mcpCommand } from "./commands/mcp.ts";
import { newCommand } from "./commands/new.ts";
import { removeCommand } from "./commands/remove.ts";
import { rulesCommand } from "./commands/rules.ts";
import { searchCommand } from "./commands/search.ts";
import { showCommand } from "./commands/show.ts";
import { statsCommand } from "./commands/stats.ts";
import { touchCommand } from "./commands/touch.ts";
import { updateCommand } from "./commands/update.ts";
import { validateCommand } from "./commands/validate.ts";
import type { Context } from "./context.ts";
import { docs } from "./flags.ts";

function suggestion(corrections: readonly string[], prefix: string = ""): string {
  if (corrections.length === 0) return "";
  return ` Did you mean ${corrections.map((word) => `'${prefix}${word.replaceAll("`", "")}'`).join(" or ")}?`;
}

function explainArguments(error: unknown): string {
  if (!(error instanceof ArgumentScannerError)) return String(error);
  return formatMessageForArgumentScannerError(error, {
    FlagNotFoundError: ({ input, corrections }) => `unknown flag '--${input}'.${suggestion(corrections, "--")}`,
    AliasNotFoundError: ({ input }) => `unknown flag '-${input}'.`,
    ArgumentParseError: ({ externalFlagNameOrPlaceholder: flag, input, exception }) =>
      `--${flag} is '${input}', expected ${(exception as Error).message}.`,
    EnumValidationError: ({ externalFlagName, input, values }) =>
      `--${externalFlagName} is '${input}', expected ${values.join(" or ")}.`,
    UnsatisfiedFlagError: ({ externalFlagName: flag, nextFlagName }) =>
      `--${flag} needs a value.${nextFlagName ? ` Write one that starts with a dash as --${flag}=VALUE.` : ""}`,
    UnsatisfiedPositionalError: ({ placeholder }) => `${placeholder} is missing.`,
    UnexpectedPositionalError: ({ input }) => `unexpected argument '${input}'.`,
    UnexpectedFlagError: ({ externalFlagName }) => `--${externalFlagName} is given twice.`,
  });
}

/** The commands. A failure inside one is thrown on to the caller of `run`. */
export const app: Application<Context> = buildApplication(
  buildRouteMap({
    docs: docs(
      "Discover, validate, index and show AI agents' skills",
      "Run 'skills COMMAND --help' for more.",
      "skills validate",
      "skills index --budget 4000",
    ),
    routes: {
      discover: discoverCommand,
      validate: validateCommand,
      index: indexCommand,
      show: showCommand,
      touch: touchCommand,
      search: searchCommand,
      stats: statsCommand,
      hosts: hostsCommand,
      new: newCommand,
      draft: draftCommands,
      add: addCommand,
      update: updateCommand,
      remove: removeCommand,
      hook: hookCommands,
      mcp: mcpCommand,
      rules: rulesCommand,
      completions: completionsCommand,
    },
  }),
  {
    name: "skills",
    versionInfo: { currentVersion: VERSION },
    scanner: { allowArgumentEscapeSequence: true },
    documentation: { onlyRequiredInUsageLine: true },
    localization: {
      text: {
        ...text_en,
        noCommandRegisteredForInput: ({ input, corrections }) =>
          input.startsWith("-")
            ? `expected a command before '${input}'.`
            : `unknown command '${input}'.${suggestion(corrections)}`,
        exceptionWhileParsingArguments: explainArguments,
        exceptionWhileRunningCommand(error: unknown): never {
          throw error;
        },
      },
    },
  },
);
