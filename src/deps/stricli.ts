// Stands in for `@cliffy/command`.
export {
  type Application,
  ArgumentScannerError,
  buildApplication,
  buildCommand,
  buildRouteMap,
  type Command,
  type CommandContext,
  formatMessageForArgumentScannerError,
  proposeCompletions,
  type RouteMap,
  run,
  text_en,
} from "npm:@stricli/core@1.3.0";
