// Preloaded into a process, it notes the most memory that the process ever held, in KiB.
import process from "node:process";

function peak(): string {
  // Linux starts a child's maxRSS at the size of its parent.
  if (Deno.build.os === "linux") return /^VmHWM:\s*(\d+)/m.exec(Deno.readTextFileSync("/proc/self/status"))![1]!;
  return String(process.resourceUsage().maxRSS);
}

addEventListener("unload", (): void => Deno.writeTextFileSync(Deno.env.get("SKILLS_BENCH_MEMORY")!, peak()));
