// The one place that names the runtime's adapter.
export { runtime as os } from "./deno.ts";
