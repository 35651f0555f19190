import type { ValidateResult } from "../../api/results.ts";
export function printSarif(_result: ValidateResult, _workspace: string): void {}
