import type { ValidateResult } from "../../api/results.ts";
export function printAnnotations(_result: ValidateResult, _workspace: string): void {}
