import { cpus } from "node:os";
import type { Comparison } from "./suite.ts";

/** Whether the row has a target and is above it. */
export function missesTarget(row: Comparison): boolean {
  return row.target !== undefined && ratio(row) > row.target;
}

/** A Markdown table of the rows, then the machine that they were measured on. */
export function formatReport(rows: readonly Comparison[], corpusSize: number): string {
  const processor = cpus()[0]?.model.trim() ?? "unknown CPU";
  return [
    "| Measured | Median | Baseline | Median | Ratio | Target | Result |",
    "| --- | ---: | --- | ---: | ---: | ---: | --- |",
    ...rows.map(formatRow),
    "",
    `Deno ${Deno.version.deno} on ${Deno.build.target}; ${processor}, ${navigator.hardwareConcurrency} logical cores.`,
    `Trees are copied from a corpus of ${corpusSize.toLocaleString("en")} skills.`,
  ].join("\n");
}

function formatRow(row: Comparison): string {
  const cells = [
    row.label,
    `${row.value.toFixed(1)} ${row.unit}`,
    row.baselineLabel,
    `${row.baselineValue.toFixed(1)} ${row.unit}`,
    formatRatio(ratio(row), row),
    ...(row.target === undefined
      ? ["none", ""]
      : [formatRatio(row.target, row), missesTarget(row) ? "**missed**" : "met"]),
  ];
  return `| ${cells.join(" | ")} |`;
}

function ratio({ value, baselineValue }: Comparison): number {
  return value / baselineValue;
}

function formatRatio(value: number, { unit, baselineLabel }: Comparison): string {
  const isFaster = unit === "ms" && baselineLabel !== "limit" && value < 0.8;
  return isFaster ? `${(1 / value).toFixed(1)}× faster` : `${value.toFixed(2)}×`;
}
