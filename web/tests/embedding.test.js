// chromalife in other people's pages, and in a file of its own.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "../serve.js";
import { desktopSize, root, useBrowser } from "./browser.js";
import { brightShare, button } from "./person.js";

const lab = useBrowser();
const write = (name, text) => writeFileSync(join(lab.folder, name), text);
const hasRun = (page, id) => page.waitForFunction((name) => document.getElementById(name).generation > 3, id);

test("the package for npm has its types, and its element and class work in a site outside the checkout", async (t) => {
  const tools = join(root, "web/node_modules/.bin");
  const manual = readFileSync(join(root, "docs/reference/web.md"), "utf8");
  write(
    "main.ts",
    `${/```js\n([^`]*)```/.exec(manual)[1].replace("./chromalife.js", "chromalife")}
    const typed: [Uint8Array, Float32Array, boolean | undefined] = [cells, trails, document.querySelector("chroma-life")?.paused];
    // @ts-expect-error: generations are numbers
    void (() => life.advance("1"));
    document.title = \`\${life.generation} \${typed[0].length}\`;`,
  );
  lab.run(`echo '{"type": "module"}' > package.json
    npm install --offline --no-audit ./$(npm pack ${root}/build/npm)
    ${tools}/tsc --noEmit --strict --target es2022 --module nodenext main.ts
    node -e 'import("chromalife")'
    ${tools}/esbuild main.ts --bundle --format=esm --outfile=site/main.js
    cp node_modules/chromalife/chromalife.wasm site`);
  write("site/glider.rle", "bo$2bo$3o!");
  write(
    "site/index.html",
    `<!doctype html><script type="module" src="main.js"></script>
    <chroma-life id="soup" size="96x54" seed="3" class="any" style="width: 300px"></chroma-life>
    <chroma-life id="file" src="glider.rle" style="width: 300px"></chroma-life>
    <chroma-life id="bad" preset="<b>x" style="width: 300px"></chroma-life>
    <chroma-life id="far" size="32" style="margin-top: 3000px; width: 300px"></chroma-life>`,
  );
  const site = await serve(join(lab.folder, "site"));
  t.after(site.close);

  const page = await lab.visit(site.url);
  await page.waitForFunction(() => document.title === `300 ${3 * 640 * 360}`);
  await hasRun(page, "soup");
  await hasRun(page, "file");
  assert.ok((await brightShare(lab, page.locator("#soup"))) > 0.2);
  await page.getByText("'<b>x' is not a preset").waitFor();
  await page.locator("#bad").evaluate((element) => element.setAttribute("preset", "spirals"));
  await hasRun(page, "bad");
  assert.equal(await page.locator("#far").evaluate((element) => element.generation), 0);
  await page.locator("#far").scrollIntoViewIfNeeded();
  await hasRun(page, "far");
  await page.locator("#far").getByRole("button", { name: "Pause" }).click();
  await page.locator("#far").evaluate((element) => element.setAttribute("seed", "2"));
  await page.waitForFunction(() => document.getElementById("far").generation === 0);
  await page.locator("#far").getByRole("button", { name: "Play" }).waitFor();
  await page.locator("#far").evaluate((element) => void (element.paused = false));
  await hasRun(page, "far");
});

test("-o piece.html plays offline, and a scene's text stays text in it", async () => {
  write(
    "odd.ca",
    "rule odd; // </script><script>document.title = 'ran'</script>\nstates 4; next = (own[1, 0] + own[0, 1]) % 4;",
  );
  lab.run("chromalife run odd.ca --size 160x100 -n 0 -o piece.html");
  const page = await lab.visit(`file://${lab.folder}/piece.html`, {
    ...desktopSize,
    offline: true,
    reducedMotion: "reduce",
  });
  await page.waitForFunction(() => document.querySelector("chroma-life").generation > 0);
  await button(page, "Play").click();
  await page.waitForFunction(() => document.querySelector("chroma-life").generation > 62);
  assert.ok((await brightShare(lab, page)) > 0.2);
  assert.equal(await page.title(), "chromalife");
});

test("-o piece.html holds a start that was a file, and is refused where the player was not built", async () => {
  lab.run(
    "convert -size 64x48 pattern:checkerboard -auto-level start.png; chromalife run start.png -n 0 -o start.html; rm start.png",
  );
  const page = await lab.visit(`file://${lab.folder}/start.html`, { offline: true });
  await page.waitForFunction(() => document.querySelector("chroma-life").generation > 3);

  mkdirSync(join(lab.folder, "bin"));
  assert.match(
    lab.run(`cp ${root}/build/chromalife bin; bin/chromalife run -n 0 -o no.html 2>&1 || echo status $?`),
    /scripts\/web build[^]*status 2/,
  );
  lab.run(
    `mkdir -p share/chromalife; cp ${root}/build/web/player.html share/chromalife; bin/chromalife run -n 0 -o yes.html`,
  );
});
