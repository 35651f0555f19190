import { existsSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../build/checkout.ts";
import { Machine } from "./machine.ts";

const publisher = new Machine("node");
addEventListener("unload", () => publisher[Symbol.dispose]());

/** A git repository with the working tree as its one commit: what a clone would hold if all were committed. */
export const SOURCE: string = publisher.project;

await publisher.run(["git", "init"]);
await publisher.run(["git", "--git-dir", join(SOURCE, ".git"), "--work-tree", CHECKOUT, "add", "."], CHECKOUT);
await publisher.run(["git", "commit", "-m", "Working tree"]);
await publisher.run(["git", "checkout", "."]);

/** The hash of that commit. */
export const REVISION: string = (await publisher.run(["git", "rev-parse", "HEAD"])).stdout.trim();

let packed: Promise<string> | undefined;

/** The path of the tarball that `npm pack` makes in a fresh clone. */
export function tarball(): Promise<string> {
  return packed ??= pack();
}

async function pack(): Promise<string> {
  const clone = join(publisher.dir, "clone");
  await publisher.run(["git", "clone", SOURCE, clone]);
  return join(clone, (await publisher.run(["npm", "pack"], clone)).stdout.trim());
}

/** Serves the source on a loopback port while `use` runs. */
export async function whileServed<T>(use: (url: string) => Promise<T>): Promise<T> {
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen: () => {} }, ({ url }: Request) => {
    const file = join(SOURCE, new URL(url).pathname);
    // The type that a git host gives to a raw file.
    const headers = { "content-type": "text/plain; charset=utf-8" };
    return existsSync(file) ? new Response(Deno.readFileSync(file), { headers }) : new Response(null, { status: 404 });
  });
  return await use(`http://127.0.0.1:${server.addr.port}`);
}
