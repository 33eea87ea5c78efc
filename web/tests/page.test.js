import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktopSize, phoneSize, useBrowser } from "./browser.js";
import {
  addressHas,
  atGeneration,
  brightShare,
  button,
  drag,
  dropFile,
  generation,
  goesOn,
  inState,
  notice,
  openSheet,
  pause,
  save,
  worldOf,
} from "./person.js";

const lab = useBrowser();
const small = "#size=160x100&seed=1";

async function emptyWorld(options = desktopSize, engine = "cpu") {
  const page = await lab.visit(`${small}&density=0&engine=${engine}`, options);
  await pause(page);
  return page;
}

test("the article's scene fills the page and plays, at a desktop's size and a phone's", async () => {
  for (const size of [desktopSize, phoneSize]) {
    const page = await lab.visit("", size);
    await pause(page);
    assert.ok((await generation(page)) >= 60);
    for (const edge of ["2%x100%+0+0", "100%x1%+0+0"]) {
      assert.ok((await brightShare(lab, page, edge)) > 0.2, edge);
    }
    for (const control of await page.locator("nav button:visible").all()) {
      const { x, width } = await control.boundingBox();
      assert.ok(x >= 0 && x + width <= size.viewport.width && width >= 36);
    }
    const before = await generation(page);
    await button(page, "One generation").click();
    await atGeneration(page, before + 1);
    await button(page, "Play").click();
    await goesOn(page);
    await page.close();
  }
});

test("a stroke is one step to undo, and neither a reload nor another scene loses it", async () => {
  const page = await emptyWorld(desktopSize, "gpu");
  await drag(page, [300, 300], [500, 350]);
  const first = await worldOf(lab, page);
  assert.ok(first.cells > 300);
  await drag(page, [300, 450], [500, 450]);
  assert.ok((await worldOf(lab, page)).cells > first.cells);
  await button(page, "Undo").click();
  assert.deepEqual(await worldOf(lab, page), first);

  await page.reload();
  await inState(page, "paused");
  assert.deepEqual(await worldOf(lab, page), first);

  await openSheet(page, "Scenes");
  await button(page, "spirals").click();
  await addressHas(page, /^#preset=spirals&seed=1$/);
  await page.goto(lab.site.url);
  await openSheet(page, "Scenes");
  await page.locator(".own .card").click();
  await inState(page, "paused");
  assert.deepEqual(await worldOf(lab, page), first);
});

test("no stored drawing is replaced by another: not by undo, by a second tab, or by an old card", async () => {
  const page = await emptyWorld();
  const cards = (tab) => tab.locator(".own .card");
  const stored = async (count) => {
    await page.waitForTimeout(600);
    await page.reload();
    await openSheet(page, "Scenes");
    await cards(page).first().waitFor();
    const all = [];
    for (let i = 0; i < count; i++) {
      await openSheet(page, "Scenes");
      await cards(page).nth(i).click();
      await page.waitForTimeout(600);
      all.push((await worldOf(lab, page)).cells);
    }
    await openSheet(page, "Scenes");
    assert.equal(await cards(page).count(), count);
    return all.sort();
  };
  await drag(page, [100, 300], [300, 350]);
  await page.waitForTimeout(600);
  await openSheet(page, "Scenes");
  await cards(page).waitFor();
  await drag(page, [100, 450], [200, 450]);
  await cards(page).click();
  await page.waitForTimeout(600);
  const first = (await worldOf(lab, page)).cells;

  const other = await page.context().newPage();
  await other.goto(lab.site.url + small);
  await openSheet(other, "Scenes");
  await cards(other).click();
  await inState(other, "paused");
  await drag(other, [100, 550], [300, 550]);
  const second = (await worldOf(lab, other)).cells;
  await other.close();
  await page.mouse.click(350, 200);
  const third = (await worldOf(lab, page)).cells;
  assert.ok(first > 1.3 * (second - first), "the old card kept the stroke that was made after it was shown");
  assert.ok(second > third);
  assert.ok(third > first);

  await openSheet(page, "Scenes");
  await cards(page).nth(1).click();
  await page.waitForTimeout(600);
  await button(page, "Undo").click();
  assert.deepEqual(await stored(2), [second, third].sort());
});

test("Back returns to the scene before, and the settings follow from a volume to a flat world", async () => {
  const page = await lab.visit("#preset=445&size=16", { ...desktopSize, reducedMotion: "reduce" });
  const size = page.getByRole("textbox", { name: "Size" });
  await openSheet(page, "Settings");
  await page.getByRole("slider", { name: "Distance" }).waitFor();
  await openSheet(page, "Scenes");
  await button(page, "article").click();
  await addressHas(page, /^#preset=article/);
  await openSheet(page, "Settings");
  await page.goBack();
  await page.waitForFunction((input) => input.value === "16x16x16", await size.elementHandle());
  await page.evaluate(() => void (location.hash = "#size=160x100"));
  await page.waitForFunction((input) => input.value === "160x100", await size.elementHandle());
  assert.equal(await page.locator("#notices .error").count(), 0);
});

test("a lost graphics device loses no drawing", async () => {
  const page = await emptyWorld(desktopSize, "gpu");
  await drag(page, [300, 300], [500, 350]);
  const drawn = await worldOf(lab, page);
  await (await lab.browser.newBrowserCDPSession()).send("Browser.crashGpuProcess");
  await notice(page, "Started again, since the browser took the graphics device away");
  assert.deepEqual(await worldOf(lab, page), drawn);
  assert.ok((await brightShare(lab, page, "200x60+300+295")) > 0.2);
});

test("on a phone one finger paints, and two pan and zoom without painting", async () => {
  const page = await emptyWorld(phoneSize);
  const screen = await page.context().newCDPSession(page);
  const touch = async (...moments) => {
    for (const [i, fingers] of moments.entries()) {
      const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
      await screen.send("Input.dispatchTouchEvent", { type: i === 0 ? "touchStart" : "touchMove", touchPoints });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await touch(
    [
      [150, 400],
      [240, 400],
    ],
    [
      [120, 410],
      [270, 410],
    ],
    [
      [90, 420],
      [300, 420],
    ],
  );
  await addressHas(page, /zoom=5\.\d/);
  assert.equal((await worldOf(lab, page)).cells, 0);
  await touch([[100, 400]], [[150, 400]], [[250, 430]]);
  const { cells } = await worldOf(lab, page);
  assert.ok(cells > 300);
  await button(page, "Erase").tap();
  await touch([[150, 400]]);
  assert.ok((await worldOf(lab, page)).cells < cells);
});

test("it works from the keyboard alone", async () => {
  const page = await lab.visit(small);
  await inState(page, "playing");
  await page.keyboard.press("Space");
  await inState(page, "paused");
  await page.keyboard.press("Delete");
  await atGeneration(page, 0);
  await page.keyboard.press("Enter");
  assert.ok((await worldOf(lab, page)).cells > 30);
  await page.keyboard.press("g");
  await button(page, "article").waitFor();
  while (!(await button(page, "article").evaluate((card) => card === document.activeElement))) {
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await addressHas(page, /^#preset=article/);
  await page.keyboard.press("Escape");
  assert.equal(await page.evaluate(() => document.activeElement.ariaLabel), "Scenes");
});

test("the controls change the world and the address, and a bad value is refused", async () => {
  const page = await lab.visit(small);
  await openSheet(page, "Settings");
  const rule = page.getByRole("textbox", { name: "Rule", exact: true });
  await rule.fill("B36/S23");
  await rule.press("Enter");
  await addressHas(page, /rule=B36\/S23/);
  await page.getByRole("combobox", { name: "Palette" }).selectOption("ember");
  await page.getByRole("slider", { name: "Bloom" }).fill("100");
  await addressHas(page, /palette=.*bloom=1\.5/);
  await rule.fill("B9");
  await rule.press("Enter");
  await notice(page, "9");
  await page.waitForFunction(() => document.querySelector("#rules input").value === "B36/S23");
  await goesOn(page);
});

test("a program is checked as it is typed, runs, and travels in a link", async () => {
  const page = await lab.visit(small);
  await pause(page);
  await openSheet(page, "Settings");
  await button(page, "Write a program").click();
  const editor = page.getByRole("textbox", { name: "Program" });
  await editor.fill("rule mine;\nnext = slef;");
  await page.locator(".mistake", { hasText: "did you mean 'self'" }).waitFor();
  const program = "rule mine;\nparam reach = 2 in 1..9;\nnext = own[1, 0] ^ (x % reach == 0 && own[0, 1]);";
  await editor.fill(program);
  await editor.press("Control+Enter");
  await page.getByRole("slider", { name: "reach" }).fill("4");
  await openSheet(page, "Share and save");
  await button(page, "Copy link").click();
  await notice(page, "Copied the link");

  const other = await lab.visit(await page.evaluate(() => navigator.clipboard.readText()));
  await openSheet(other, "Settings");
  assert.equal(await other.getByRole("textbox", { name: "Program" }).inputValue(), program);
  assert.equal(await other.locator("#parameters output").textContent(), "5");
});

test("a dropped picture replays, a pasted pattern opens, and a bad file leaves the world running", async () => {
  const page = await lab.visit(small, { ...desktopSize, reducedMotion: "reduce" });
  await inState(page, "paused");
  const wanted = lab.checksum("--size 90x50 --seed 2 -n 33 -o moment.png");
  await dropFile(page, "moment.png", readFileSync(join(lab.folder, "moment.png")));
  await atGeneration(page, 33);
  await dropFile(page, "<b>bad<b>.rle", "x = 3, y = 3\nb?o!");
  await notice(page, "<b>bad<b>.rle:2:2");
  assert.equal((await worldOf(lab, page)).checksum, wanted);
  await page.evaluate(() => navigator.clipboard.writeText("bo$2bo$3o!"));
  await page.keyboard.press("Control+v");
  await atGeneration(page, 0);
  assert.equal((await worldOf(lab, page)).cells, 15);
});

test("it saves a scene, a video and a page that plays offline", async () => {
  const page = await lab.visit(small, { viewport: { width: 640, height: 480 } });
  await inState(page, "playing");
  assert.equal(await save(lab, page, "Scene", "scene.toml"), "chromalife.toml");
  assert.equal(lab.checksum("scene.toml -n 9"), lab.checksum("--size 160x100 --seed 1 -n 9"));

  await page.keyboard.press("v");
  for (let turn = 0; turn < 10; turn++) {
    await goesOn(page);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Recording. Stop").click()]);
  await download.saveAs(join(lab.folder, "video"));
  const facts = lab.run(
    "ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0 video",
  );
  const [width, height, frames] = facts.split(",").map(Number);
  assert.deepEqual([width, height, frames > 5], [640, 480, true]);

  await save(lab, page, "Page", "piece.html");
  const piece = await lab.visit(`file://${lab.folder}/piece.html`, { offline: true });
  await piece.waitForFunction(() => document.querySelector("chroma-life").generation > 5);
  assert.ok((await brightShare(lab, piece)) > 0.2);
});

test("it starts still for those who want less motion, and asks for no frame while it is paused", async () => {
  const page = await lab.visit(small, { ...desktopSize, reducedMotion: "reduce" }, (fresh) =>
    fresh.addInitScript(() => {
      const own = requestAnimationFrame;
      globalThis.framesAsked = 0;
      globalThis.requestAnimationFrame = (callback) => (globalThis.framesAsked++, own(callback));
    }),
  );
  await atGeneration(page, 60);
  await inState(page, "paused");
  await page.waitForTimeout(1000);
  const asked = await page.evaluate(() => globalThis.framesAsked);
  await page.waitForTimeout(500);
  assert.equal(await page.evaluate(() => globalThis.framesAsked), asked);
});

test("the test of the device passes, and gives a report to copy", async () => {
  const page = await lab.visit(small);
  await openSheet(page, "Help");
  await button(page, "Test this device").click();
  await button(page, "Copy the report").click({ timeout: 240_000 });
  await notice(page, "Copied the report");
  const report = await page.evaluate(() => navigator.clipboard.readText());
  assert.match(
    report,
    /a software renderer and not a GPU[^]*\n[5-9]\d passed, 0 failed\n[^]*cells alone: gpu \d+, cpu \d+; gpu\/cpu/,
  );
});
