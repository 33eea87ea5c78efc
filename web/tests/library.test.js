import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, useBrowser } from "./browser.js";

const lab = useBrowser();
const bytesOf = (path) => readFileSync(join(path.startsWith("/") ? "" : lab.folder, path)).toString("base64");

/** Gives the checksum, or the error's name and message. */
function checksumIn(page, options, generations, file) {
  return page.evaluate(
    async ([stated, count, named]) => {
      const { Simulation } = globalThis.chromalife;
      let life;
      try {
        const contents =
          named && new File([Uint8Array.from(atob(named.bytes), (letter) => letter.charCodeAt(0))], named.name);
        life = await (contents ? Simulation.open(contents, stated) : Simulation.create(stated));
        await life.advance(count);
        return await life.checksum();
      } catch (error) {
        return String(error);
      } finally {
        life?.close();
      }
    },
    [options, generations, file && { name: file, bytes: bytesOf(file) }],
  );
}

test("every preset gives the native checksum, on cpu and wherever it runs on gpu", async () => {
  const page = await lab.blank();
  let onGpu = 0;
  for (const file of readdirSync(join(root, "presets"))) {
    const preset = file.replace(".toml", "");
    const wanted = lab.checksum(`--preset ${preset} --seed 5 -n 3 --engine cpu`);
    assert.equal(await checksumIn(page, { preset, seed: 5, engine: "cpu" }, 3), wanted, preset);
    const found = await checksumIn(page, { preset, seed: 5, engine: "gpu" }, 3);
    if (!/^InputError: in a browser, the gpu engine is not for .* use the cpu engine$/.test(found)) {
      assert.equal(found, wanted, `${preset} on gpu`);
      onGpu++;
    }
  }
  assert.ok(onGpu >= 15, `only ${onGpu} ran on gpu`);
});

test("long runs, the plane and HashLife give the native checksum", async () => {
  const page = await lab.blank();
  writeFileSync(join(lab.folder, "acorn.rle"), "x = 7, y = 3\nbo$3bo$2o2b3o!\n");
  for (const engine of ["auto", "cpu", "hashlife"]) {
    assert.equal(
      await checksumIn(page, { engine }, 1500, "acorn.rle"),
      lab.checksum(`acorn.rle -n 1500 --engine ${engine}`),
      engine,
    );
  }
  assert.equal(await checksumIn(page, { engine: "gpu" }, 40, "acorn.rle"), lab.checksum("acorn.rle -n 40"));
  assert.equal(
    await checksumIn(page, { size: "2048x64", seed: 1 }, 5000),
    lab.checksum("--size 2048x64 --seed 1 -n 5000"),
  );
  assert.equal(
    await checksumIn(page, { size: 2048, seed: 1, trail: "off" }, 300),
    lab.checksum("--size 2048 --seed 1 --trail off -n 300"),
  );
});

test("the cells and trails are those that --save-cells and --save-trails write", async () => {
  const page = await lab.blank();
  const found = await page.evaluate(async () => {
    const life = await globalThis.chromalife.Simulation.create({ size: "64x36", "blue-rule": "B36/S23", seed: 7 });
    await life.advance(300);
    const [cells, trails] = [await life.cells(), await life.trails()];
    const { generation, bounds } = life;
    return {
      types: [cells.constructor.name, trails.constructor.name],
      cells: [...cells],
      trails: [...new Uint8Array(trails.buffer)],
      generation,
      bounds,
    };
  });
  lab.run("chromalife run --size 64x36 --blue-rule B36/S23 --seed 7 -n 300 --save-cells c.npy --save-trails t.npy");
  assert.deepEqual(found, {
    types: ["Uint8Array", "Float32Array"],
    cells: [...readFileSync(join(lab.folder, "c.npy")).subarray(-3 * 64 * 36)],
    trails: [...readFileSync(join(lab.folder, "t.npy")).subarray(-12 * 64 * 36)],
    generation: 300,
    bounds: { x: 0, y: 0, width: 64, height: 36, depth: 1 },
  });
});

test("files open as they do on the desktop, and damaged ones are refused", async () => {
  const page = await lab.blank();
  lab.run(`printf 'x = 3, y = 3\\nb2o$2o$bo!\\n' > r.rle; gzip -k r.rle; (head -n 1 r.rle | gzip; tail -n 1 r.rle | gzip) > joined.gz; echo notes > readme.txt; zip -q r.zip readme.txt r.rle
    chromalife run --size 90x50 --seed 2 --red-rule 345/2/4 -n 20 -o moment.png -o moment.clife -o scene.toml
    convert moment.png -strip plain.png
    convert -size 40x30 xc:none -fill black -draw 'rectangle 5,5 20,20' logo.png
    chromalife run --size 80x60 --seed 1 --mask logo.png -n 4 -o masked.png
    for file in r.rle.gz r.zip moment.png moment.clife; do head -c 40 $file > cut-$file; done
    cp moment.clife flipped.clife; printf XXXX | dd of=flipped.clife bs=1 seek=2000 conv=notrunc
    zip -q -0 stored.zip r.rle; sed 's/b2o/bbo/' stored.zip > altered.zip`);
  for (const file of [
    "r.rle",
    "r.rle.gz",
    "joined.gz",
    "r.zip",
    "moment.png",
    "moment.clife",
    "scene.toml",
    "plain.png",
    "logo.png",
    "masked.png",
  ]) {
    const isImage = file === "plain.png" || file === "logo.png";
    assert.equal(
      await checksumIn(page, isImage ? { seed: 1 } : {}, 7, file),
      lab.checksum(`${file} -n 7 ${isImage ? "--seed 1" : ""}`),
      file,
    );
  }
  for (const file of [
    "cut-r.rle.gz",
    "cut-r.zip",
    "cut-moment.png",
    "cut-moment.clife",
    "flipped.clife",
    "altered.zip",
  ]) {
    assert.match(await checksumIn(page, {}, 1, file), new RegExp(`^InputError: ${file}.*(damaged|cut short)`));
  }
});

test("what earlier releases stored opens whole", async () => {
  const page = await lab.blank();
  const samples = readdirSync(join(root, "tests/data"), { recursive: true }).filter((file) =>
    /^samples\/.*\.(clife|png)$/.test(file),
  );
  assert.ok(samples.length >= 4);
  for (const file of samples.map((name) => join(root, "tests/data", name))) {
    // On the plane, some are too wide for a checksum.
    const native = lab.run(`chromalife run ${file} -n 2 --checksum --json 2>&1 || true`);
    const wanted = /"checksum": ?"(\w+)"/.exec(native)?.[1] ?? `InputError: ${/the pattern is [^;]*/.exec(native)[0]}`;
    assert.equal((await checksumIn(page, {}, 2, file)).split(";")[0], wanted, file);
  }
});

test("the desktop reopens a picture, a scene and a checkpoint, and draws the same picture", async () => {
  const page = await lab.blank();
  for (const [options, engine] of [
    [{ size: "90x50", zoom: 2.5, filter: "smooth", bloom: 0.5, gradient: "fire" }, "gpu"],
    [{ size: "90x50", rule: "WireWorld", lattice: "hexagonal", zoom: 4 }, "gpu"],
    [{ size: "24", rule: "4555", frame: "160x120" }, "cpu"],
    [{ size: "24", rule: "4/4/5/M", soup: "uniform", frame: "160x120", style: "glow" }, "cpu"],
  ]) {
    const saved = await page.evaluate(
      async (stated) => {
        const life = await globalThis.chromalife.Simulation.create(stated);
        await life.advance(3);
        const picture = new Uint8Array(await (await life.picture()).arrayBuffer());
        return { "web.png": [...picture], "web.clife": [...(await life.checkpoint())], "web.toml": await life.scene() };
      },
      { ...options, engine, seed: 3 },
    );
    Object.entries(saved).forEach(([name, contents]) => writeFileSync(join(lab.folder, name), Buffer.from(contents)));
    const flags = Object.entries(options)
      .map(([key, value]) => `--${key} ${value}`)
      .join(" ");
    const wanted = lab.checksum(`${flags} --seed 3 -n 3 -o native.png`);
    for (const reopened of ["web.png -n 0", "web.clife -n 0", "web.toml -n 3"]) {
      assert.equal(lab.checksum(reopened), wanted, `${flags}: ${reopened}`);
    }
    const error = Number(lab.run("convert web.png native.png -metric RMSE -compare -format '%[distortion]' info:"));
    assert.ok(error < 0.01, `${flags}: the pictures differ by ${error}`);
  }
});

test("a mistake is an InputError that names its cause, and the world goes on", async () => {
  const page = await lab.blank();
  assert.match(await checksumIn(page, { sizee: 9 }, 1), /^InputError: 'sizee' is not an option; did you mean 'size'/);
  assert.match(await checksumIn(page, { size: 60_000, "keep-trails": "all" }, 1), /^InputError: .* needs .* is free/);
  assert.match(await checksumIn(page, { size: 9 }, 1.5), /^InputError: cannot advance 1.5/);
  const [refusal, rule] = await page.evaluate(async () => {
    const life = await globalThis.chromalife.Simulation.create({ size: 32 });
    const problem = await life.set({ rule: "B9" }).catch(String);
    await life.set({ rule: "B36/S23" });
    return [problem, life.options.rule];
  });
  assert.match(refusal, /^InputError: rule: /);
  assert.equal(rule, "B36/S23");
});
