// Builds the site around the compiled core, and the package for npm. scripts/web runs it.
// Usage: node build.js CORE_FOLDER SITE_FOLDER PACKAGE_FOLDER
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";
import { build } from "esbuild";

const [core, site, npmPackage] = process.argv.slice(2).map((folder) => resolve(folder));
process.chdir(import.meta.dirname);
const read = (path) => readFileSync(path, "utf8");

/** `modules` has the file, or the text to export, for each of those in src/built.d.ts. */
async function bundle(entry, format, modules) {
  const supply = {
    name: "built",
    setup(hooks) {
      hooks.onResolve({ filter: /^built:/ }, ({ path }) =>
        modules[path].file ? { path: resolve(modules[path].file) } : { path, namespace: "text" },
      );
      hooks.onLoad({ filter: /./, namespace: "text" }, ({ path }) => ({
        contents: modules[path].text,
        loader: "text",
      }));
    },
  };
  const define = format === "iife" ? { "import.meta.url": '""' } : {};
  const options = { bundle: true, minify: true, write: false, target: "es2022", logLevel: "warning" };
  return (await build({ ...options, entryPoints: [entry], format, define, plugins: [supply] })).outputFiles[0].text;
}

const worker = { text: await bundle("src/core/worker.ts", "iife", { "built:core": { file: join(core, "core.js") } }) };
const online = { "built:worker": worker, "built:wasm": { file: "src/core/fetched-wasm.ts" } };
const offline = { "built:worker": worker, "built:wasm": { file: "src/core/inline-wasm.ts" } };
const wasm = readFileSync(join(core, "core.wasm"));
const licenses = [read("../LICENSE"), read("notices.txt")].join("\n");
const library = {
  "chromalife.js": await bundle("src/index.ts", "esm", online),
  "chromalife.wasm": wasm,
  "licenses.txt": licenses,
};
const script = await bundle("src/player.ts", "iife", offline);
const player = read("player.html")
  .replace("%CORE%", () => deflateRawSync(wasm, { level: 9 }).toString("base64url"))
  .replace("%SCRIPT%", () => script);

function fill(folder, files) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of Object.entries(files)) {
    writeFileSync(join(folder, name), contents);
  }
}

fill(site, {
  ...library,
  // A browser asks for an icon anew whenever the address changes.
  "index.html": read("index.html").replace(
    "%ICON%",
    `data:image/svg+xml;base64,${btoa(read("../packaging/chromalife.svg"))}`,
  ),
  "page.css": read("page.css"),
  "page.js": await bundle("src/page/main.ts", "esm", online),
  "player.html": `${player}<!--\n${licenses}-->\n`,
});
cpSync("../docs/images/gallery", join(site, "gallery"), { recursive: true });

const manifest = {
  name: "chromalife",
  version: /VERSION (\d+\.\d+\.\d+) DESCRIPTION/.exec(read("../CMakeLists.txt"))[1],
  description: "Conway's Life in color, on the GPU: a <chroma-life> element and a Simulation class",
  license: "MIT",
  type: "module",
  types: "./types/index.d.ts",
  exports: {
    ".": { types: "./types/index.d.ts", default: "./chromalife.js" },
    "./chromalife.wasm": "./chromalife.wasm",
  },
};
fill(npmPackage, {
  ...library,
  "package.json": JSON.stringify(manifest, null, 2),
  "README.md": read("../docs/reference/web.md"),
});
const declarations = [
  "--noEmit",
  "false",
  "--declaration",
  "--emitDeclarationOnly",
  "--outDir",
  join(npmPackage, "types"),
];
execFileSync("node_modules/.bin/tsc", declarations, { stdio: "inherit" });
for (const file of readdirSync(join(npmPackage, "types"), { recursive: true })) {
  if (!/^(index|element|simulation|core|core.(calls|client))(\.d\.ts)?$/.test(file)) {
    rmSync(join(npmPackage, "types", file), { recursive: true, force: true });
  }
}
