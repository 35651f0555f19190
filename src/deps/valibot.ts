export * as v from "npm:valibot@1.6.0";
