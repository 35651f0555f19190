// The makers' single-file build loads in a quarter of the time that their main entry takes.
export { default as MarkdownIt } from "npm:markdown-it@15.0.3/browser";
