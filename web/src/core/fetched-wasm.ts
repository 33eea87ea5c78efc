// "built:wasm" for a site, where the module lies beside this script. Bundlers know this form of URL, and copy the file.
let bytes: Promise<ArrayBuffer> | undefined;

async function download(): Promise<ArrayBuffer> {
  const response = await fetch(new URL("./chromalife.wasm", import.meta.url));
  if (!response.ok) {
    throw new Error(`cannot fetch ${response.url}: status ${response.status}`);
  }
  return response.arrayBuffer();
}

export function wasmBytes(): Promise<ArrayBuffer> {
  bytes ??= download().catch((error: unknown) => {
    bytes = undefined;
    throw error;
  });
  return bytes;
}
