// Chromium on the built site, for every test of one file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, before } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../serve.js";

export const root = resolve(import.meta.dirname, "../..");
export const desktopSize = { viewport: { width: 1100, height: 700 } };
export const phoneSize = {
  viewport: { width: 390, height: 780 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

/** WebGL2 runs on SwiftShader, a software renderer, so that no GPU is needed. */
export function launch(...flags) {
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-background-networking",
      "--disable-component-update",
      ...flags,
    ],
  });
}

export function useBrowser() {
  const folder = mkdtempSync(join(tmpdir(), "chromalife-web-"));
  const contexts = [];
  const faults = [];
  const lab = {
    folder,
    /** Runs a shell command in the folder, with the desktop program on the path. */
    run: (command) =>
      execFileSync("bash", ["-ec", command], {
        cwd: folder,
        encoding: "utf8",
        stdio: "pipe",
        env: { ...process.env, PATH: `${root}/build:${process.env.PATH}`, XDG_CONFIG_HOME: folder },
      }),
    checksum: (flags) => JSON.parse(lab.run(`chromalife run ${flags} --checksum --json`)).checksum,
    /** A new visitor. An exception in the page, a complaint of WebGL or a request to another host fails the test. */
    async visit(address = "", options = desktopSize, prepare = () => {}) {
      const context = await lab.browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
      contexts.push(context);
      context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60) * 1000);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on(
        "console",
        (message) => /INVALID_|Content Security/.test(message.text()) && faults.push(message.text()),
      );
      context.on(
        "request",
        (request) => /^(blob:|file:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
      );
      const page = await context.newPage();
      await prepare(page);
      await page.goto(new URL(address, lab.site.url).href);
      return page;
    },
    /** A page with nothing but the module, as `chromalife`. */
    async blank(options) {
      const page = await lab.visit("licenses.txt", options);
      await page.evaluate(async () => (globalThis.chromalife = await import("./chromalife.js")));
      return page;
    },
  };
  before(async () => {
    lab.site = await serve(join(root, "build/web"));
    lab.browser = await launch();
  });
  afterEach(async () => {
    await Promise.all(contexts.splice(0).map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(async () => {
    await lab.browser.close();
    lab.site.close();
    rmSync(folder, { recursive: true });
  });
  return lab;
}
