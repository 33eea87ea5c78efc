// "built:wasm" for an offline file, which holds the module deflated.
import { unpackedText } from "../packed-text.js";

export async function wasmBytes(): Promise<ArrayBuffer> {
  return (await unpackedText(document.getElementById("core")?.textContent ?? "", Infinity)).buffer;
}
