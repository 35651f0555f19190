// Preloaded into a process, it notes the most memory that the process ever held, in KiB.
import process from "node:process";

addEventListener("unload", (): void => {
  Deno.writeTextFileSync(Deno.env.get("SKILLS_BENCH_MEMORY")!, String(process.resourceUsage().maxRSS));
});
