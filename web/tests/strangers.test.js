// Links from strangers, and browsers that fall short.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { desktopSize, launch, useBrowser } from "./browser.js";
import { addressHas, atGeneration, button, generation, goesOn, inState, notice, openSheet, worldOf } from "./person.js";

const lab = useBrowser();
const small = "#size=160x100&seed=1";
const linkTo = (scene) => `#scene=${deflateRawSync(scene).toString("base64url")}`;
const follow = (page, link) => page.evaluate((hash) => void (location.hash = hash), link);

test("a link is settings by their keys", async () => {
  const page = await lab.visit("#preset=tiger&seed=3&size=96x64&edges=klein:y+1", {
    ...desktopSize,
    reducedMotion: "reduce",
  });
  await atGeneration(page, 60);
  assert.equal(
    (await worldOf(lab, page)).checksum,
    lab.checksum("--preset tiger --seed 3 --size 96x64 --edges klein:y+1 -n 60"),
  );
});

test("a bad link gets a message as text, fetches nothing, and the world stays", async () => {
  const page = await lab.visit(small);
  await goesOn(page);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  for (const [link, message] of [
    ["#preset=tigre", "did you mean 'tiger'"],
    ["#<img%20src%3Dx>=1", "'<img src=x>' is not an option"],
    ["#seed=%zz", "damaged"],
    ["#preset=bosco&engine=gpu", "use the cpu engine"],
    ["#rule=Unheard", "open that file together with this one"],
    ["#scene=AAAA", "damaged or cut short"],
    [linkTo(Buffer.alloc(30 << 20, " ")), "past the limit of 26 MiB"],
    [`#red=${lab.site.url}page.css`, "page.css"],
    [linkTo("red = '/dev/urandom'"), "urandom"],
  ]) {
    const before = await generation(page);
    await follow(page, link);
    await notice(page, message);
    await addressHas(page, /size=160x100/);
    assert.ok((await generation(page)) >= before);
  }
  assert.deepEqual(requests, []);
  assert.equal(await page.locator("#notices p *").count(), 0);
});

test("a bad link on arrival gives way to the article's scene", async () => {
  const page = await lab.visit("#rule=B9");
  await notice(page, "rule");
  await inState(page, "playing");
});

test("a link that takes much memory or a long replay asks first", async () => {
  const page = await lab.visit(small);
  await goesOn(page);
  await follow(page, "#size=6000");
  await page.getByText(/6000x6000 cells and needs about/).waitFor();
  await button(page, "Cancel").click();
  await addressHas(page, /size=160x100/);
  await follow(page, "#size=300&rain=50&skip=1000000000");
  await page.getByText(/make 1000000000 generations/).waitFor();
  await button(page, "Open it").click();
  await page.getByText(/^Replaying/).waitFor();
  await button(page, "Stop").click();
  await notice(page, "Canceled the replay");
});

test("a generation that takes very long can be stopped, and the last world comes back", async () => {
  const page = await lab.visit(small);
  await addressHas(page, /^#seed=1/);
  await follow(page, "#size=1500&soup=uniform&rule=Lenia/R100,T9/m0.3,s0.2+m0.2,s0.2+m0.4,s0.2+m0.5,s0.2");
  await page.getByText("This is taking a while.").waitFor();
  await button(page, "Stop").click();
  await notice(page, "Stopped");
  await inState(page, "paused");
  await button(page, "Play").click();
  await goesOn(page);
});

test("a rule that strobes starts paused, even in a link that asks for a replay", async () => {
  for (const rule of [
    "B0/S8&skip=5",
    "B12345678/S&density=0.75",
    `${encodeURIComponent("rule late; next = generation > 500 && generation % 2;")}&skip=600`,
  ]) {
    const page = await lab.visit(`${small}&rule=${rule}`);
    await page.getByText("flash rapidly").waitFor();
    await inState(page, "paused");
    assert.equal(await generation(page), Number(rule.split("skip=")[1] ?? 0));
    await button(page, "Play anyway").click();
    await goesOn(page);
    await page.close();
  }
});

test("a device that gets cells wrong is found out at once, and the cpu engine runs", async () => {
  // It poses as a real card, whose driver miscompiles the adders.
  const page = await lab.visit(small, desktopSize, (fresh) =>
    fresh.addInitScript(() => {
      const fault = () => {
        const { shaderSource, getParameter } = WebGL2RenderingContext.prototype;
        WebGL2RenderingContext.prototype.shaderSource = function (shader, text) {
          shaderSource.call(this, shader, text.replace("(odd | cells)", "odd"));
        };
        WebGL2RenderingContext.prototype.getParameter = function (name) {
          return name === 0x9246 ? "A card" : getParameter.call(this, name);
        };
      };
      const own = URL.createObjectURL;
      URL.createObjectURL = (blob) =>
        own(blob.type === "text/javascript" ? new Blob([`(${fault})();`, blob], { type: blob.type }) : blob);
    }),
  );
  await notice(page, "This device failed the check");
  await page.getByText("on cpu").waitFor();
  await openSheet(page, "Settings");
  await page.locator("#engine option").waitFor({ state: "attached" });
  assert.deepEqual(await page.locator("#engine option").allTextContents(), ["cpu"]);
});

test("without WebGL2 the page says so, and a Simulation still runs", async () => {
  const browser = await launch("--disable-gpu", "--disable-software-rasterizer", "--use-gl=disabled");
  try {
    const page = await browser.newPage();
    await page.goto(lab.site.url);
    await page.getByRole("alert").getByText("no WebGL2").waitFor();
    const checksum = await page.evaluate(async () => {
      const life = await (await import("./chromalife.js")).Simulation.create({ size: 64, seed: 1 });
      await life.advance(5);
      return life.checksum();
    });
    assert.equal(checksum, lab.checksum("--size 64 --seed 1 -n 5"));
  } finally {
    await browser.close();
  }
});
