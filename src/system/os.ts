// The one place that names the runtime's adapter. The Node build maps this import to `./node.ts`.
export { runtime as os } from "./deno.ts";
