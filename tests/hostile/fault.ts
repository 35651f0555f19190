// Preloaded into the command, to give it the fault that `FAULT` describes.
const { kind, path, amount } = JSON.parse(Deno.env.get("FAULT")!);
const failure = (code: string, message: string) => Object.assign(new Error(message), { code });
let calls = 0;

/** Calls `act` before each of some system calls whose path starts with ours. */
function before(names: string[], act: (name: string, options) => void) {
  for (const name of names) {
    const real = Deno[name];
    Deno[name] = (file, ...rest) => {
      if (String(file).startsWith(path)) act(name, rest[0]);
      return real(file, ...rest);
    };
  }
}

/** Lets `write` stand in for the writes to files whose path starts with ours. */
function onWrite(write: (bytes: Uint8Array, real: (bytes: Uint8Array) => number) => number) {
  const open = Deno.openSync;
  Deno.openSync = (file, options) => {
    const handle = open(file, options);
    const real = handle.writeSync.bind(handle);
    if (String(file).startsWith(path)) handle.writeSync = (bytes) => write(bytes, real);
    return handle;
  };
}

const FAULTS = {
  /** Each write gets `amount` bytes out, and then there is no room. */
  full() {
    let room = amount;
    onWrite((bytes, real) => {
      if (room === 0) throw failure("ENOSPC", "No space left on device (os error 28)");
      const written = real(bytes.subarray(0, room));
      room -= written;
      return written;
    });
  },
  readOnly() {
    before(["mkdirSync", "openSync", "renameSync", "removeSync"], (name, options) => {
      if (name === "openSync" && !(options?.write || options?.append)) return;
      throw failure("EROFS", "Read-only file system (os error 30)");
    });
  },
  /** Permissions would not stop root. */
  forbidden() {
    before(["openSync", "readFileSync", "readDirSync"], () => {
      throw failure("EACCES", "Permission denied (os error 13)");
    });
  },
  /** The path is removed before the `amount`-th look at it. */
  vanish() {
    before(["statSync", "lstatSync", "realPathSync", "openSync", "readFileSync", "readDirSync"], () => {
      if (++calls === amount) Deno.removeSync(path, { recursive: true });
    });
  },
  /** The process dies before its `amount`-th change, or half way through it if that is a write. */
  kill() {
    const die = () => Deno.kill(Deno.pid, "SIGKILL");
    before(["renameSync", "removeSync"], () => ++calls === amount && die());
    onWrite((bytes, real) => {
      if (++calls !== amount) return real(bytes);
      real(bytes.subarray(0, bytes.length >> 1));
      die();
    });
  },
  /** The clock is `amount` milliseconds ahead. */
  clock() {
    const now = Date.now;
    Date.now = () => now() + amount;
  },
};

FAULTS[kind]();
