// Measures the browser's targets. Usage: node web/targets.js, after scripts/web build and with the desktop program built.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { serve } from "./serve.js";
import { desktopSize, launch, root } from "./tests/browser.js";

function score(name, measured, bound, target) {
  const isMet = bound === "most" ? measured <= target : measured >= target;
  console.log(
    `${name.padEnd(70)} ${measured.toFixed(2).padStart(7)}   at ${bound.padEnd(5)} ${target} ${isMet ? "met" : "MISSED"}`,
  );
  process.exitCode ||= isMet ? 0 : 1;
}

const playing = (page) => page.locator("body[data-state=playing]").waitFor({ state: "attached", timeout: 120_000 });

async function download(browser, url) {
  const page = await browser.newPage(desktopSize);
  const files = [];
  page.on(
    "request",
    (request) => request.url().startsWith(url) && files.push(request.url().slice(url.length) || "index.html"),
  );
  await page.goto(url);
  await playing(page);
  await page.close();
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(`${root}/build/web/${file}`)).length, 0);
  score("megabytes for the first picture, gzipped", bytes / 1e6, "most", 1.5);
}

/** The two take turns, so that a noisy machine slows both alike. */
async function speed(browser, url) {
  const page = await browser.newPage();
  await page.goto(`${url}licenses.txt`);
  const flags = "bench --size 2048 --mode cells --engine cpu --threads 1 --json".split(" ");
  const ratios = [];
  let simd = "";
  for (let turn = 0; turn < 5; turn++) {
    const report = JSON.parse(execFileSync(`${root}/build/chromalife`, flags, { stdio: "pipe" }));
    const inBrowser = await page.evaluate(async () => {
      const { Simulation } = await import("./chromalife.js");
      const life = await Simulation.create({ size: 2048, trail: "off", engine: "cpu", sleep: "off", seed: 1 });
      await life.advance(1000);
      const start = performance.now();
      await life.advance(2000);
      life.close();
      return 2000 / ((performance.now() - start) / 1000);
    });
    ratios.push(inBrowser / report.results[0].generations_per_second);
    simd = /\(([^)]+)\)$/.exec(report.cpu)[1];
  }
  await page.close();
  score(`Life on cpu in WebAssembly over native ${simd}, one thread, 2048`, ratios.sort()[2], "least", 0.3);
}

/** A timer that is due every millisecond runs as soon as the thread is free. */
async function holding(browser, url) {
  const page = await browser.newPage(desktopSize);
  await page.goto(`${url}#size=64`);
  await playing(page);
  await page.evaluate(() => void (location.hash = "#size=4096&speed=max"));
  await page.getByRole("button", { name: "Open it" }).hover();
  await page.evaluate(() => {
    globalThis.longest = 0;
    let last = performance.now();
    setInterval(() => {
      globalThis.longest = Math.max(globalThis.longest, performance.now() - last);
      last = performance.now();
    }, 1);
  });
  await page.getByRole("button", { name: "Open it" }).click();
  await page.waitForFunction(() => location.hash.includes("seed=") && location.hash.includes("4096"), null, {
    polling: 200,
  });
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(500, 400, { steps: 10 });
  await page.mouse.up();
  await page.mouse.wheel(0, -500);
  await page.waitForTimeout(5000);
  score(
    "the longest that the page's thread is held, in ms, 4096",
    await page.evaluate(() => globalThis.longest),
    "most",
    50,
  );
}

const site = await serve(`${root}/build/web`);
const browser = await launch();
for (const measure of [download, speed, holding]) {
  await measure(browser, site.url);
}
await browser.close();
site.close();
