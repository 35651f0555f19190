// Preloaded into the command, which then dies before its `KILL_AT`-th call that changes the folder `KILL_WATCH`.
const watched = Deno.env.get("KILL_WATCH")!;
const last = Number(Deno.env.get("KILL_AT"));
let calls = 0;
for (const name of ["renameSync", "removeSync", "mkdirSync", "openSync"]) {
  const real = Deno[name];
  Deno[name] = (...args) => {
    const counts = String(args[0]).startsWith(watched) && (name !== "openSync" || args[1]?.createNew);
    if (counts && ++calls === last) Deno.kill(Deno.pid, "SIGKILL");
    return real(...args);
  };
}
