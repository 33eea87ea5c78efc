// What a visitor does on the page, and what they see.
import assert from "node:assert/strict";
import { join } from "node:path";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const inState = (page, state) => page.locator(`body[data-state=${state}]`).waitFor({ state: "attached" });
export const generation = async (page) => Number(await page.locator("body").getAttribute("data-generation"));
export const notice = (page, text) => page.locator("#notices p", { hasText: text }).waitFor();
export const addressHas = (page, pattern) =>
  page.waitForFunction((source) => new RegExp(source).test(location.hash), pattern.source);

export async function atGeneration(page, wanted) {
  await page.locator(`body[data-generation="${wanted}"]:not([data-state=replaying])`).waitFor({ state: "attached" });
}

export async function goesOn(page) {
  const from = await generation(page);
  await page.waitForFunction((first) => Number(document.body.dataset.generation) > first + 1, from);
}

export async function pause(page) {
  await inState(page, "playing");
  await button(page, "Pause").click();
  await inState(page, "paused");
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 5 });
  await page.mouse.up();
}

export async function openSheet(page, name) {
  if ((await button(page, name).getAttribute("aria-expanded")) !== "true") {
    await button(page, name).click();
  }
}

/** Saves by one of the choices under "Share and save", into the lab's folder. */
export async function save(lab, page, choice, name) {
  await openSheet(page, "Share and save");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: new RegExp(`^${choice} `) }).click(),
  ]);
  await download.saveAs(join(lab.folder, name));
  await button(page, "Share and save").click();
  return download.suggestedFilename();
}

/** The desktop program's account of the world on the page, by way of a saved picture. */
export async function worldOf(lab, page) {
  await save(lab, page, "Picture", "now.png");
  const { checksum, population, generation: at } = JSON.parse(lab.run("chromalife run now.png -n 0 --checksum --json"));
  assert.equal(at, await generation(page));
  return { checksum, cells: Object.values(population).reduce((sum, count) => sum + count) };
}

export async function dropFile(page, name, bytes) {
  await page.evaluate(
    ([fileName, contents]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(contents)], fileName));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...Buffer.from(bytes)]],
  );
}

/** The share of a screenshot's pixels that are not black, within ImageMagick's geometry. */
export async function brightShare(lab, target, crop = "100%") {
  await target.screenshot({ path: join(lab.folder, "seen.png") });
  return Number(
    lab.run(
      `convert seen.png -crop ${crop} -alpha off -separate -evaluate-sequence max -threshold 10% -format '%[fx:mean]' info:`,
    ),
  );
}
