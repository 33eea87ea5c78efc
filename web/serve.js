// Serves a folder on the loopback address, as any static host would.
// Usage: node serve.js FOLDER [PORT]
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const types = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".jpg": "image/jpeg",
  ".txt": "text/plain; charset=utf-8",
};

/** Port 0 takes any that is free. */
export async function serve(folder, port = 0) {
  const server = createServer(async (request, response) => {
    try {
      const path = normalize(decodeURIComponent(new URL(request.url, "http://localhost").pathname)).replace(
        /\/$/,
        "/index.html",
      );
      const bytes = await readFile(join(folder, path));
      response.writeHead(200, { "content-type": types[extname(path)] ?? "application/octet-stream" }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise((resolve, reject) => server.once("error", reject).listen(port, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close().closeAllConnections() };
}

if (process.argv[1] === import.meta.filename) {
  const [folder, port = "8000"] = process.argv.slice(2);
  const { url } = await serve(folder, Number(port)).catch(() => serve(folder));
  console.error(`chromalife: serving ${folder} at ${url} until Ctrl+C`);
}
