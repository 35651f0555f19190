// @ts-types="npm:@types/shell-quote@1.7.5"
export { parse as parseShell } from "npm:shell-quote@1.12.0";
