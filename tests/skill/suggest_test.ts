import { nearest } from "../../src/skill/suggest.ts";
import { assert } from "../support/deps.ts";

Deno.test("nearest() offers near names, nearest first, and none that shares no letter", () => {
  assert.deepEqual(nearest("reveiw", ["deploy", "preview", "review"]), ["review"]);
  assert.deepEqual(nearest("pfd", ["pdf", "pfds"]), ["pfds", "pdf"]);
  assert.deepEqual(nearest("zz", ["b", "go"]), []);
});
