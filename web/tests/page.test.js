// What the page shows before the game runs, or when it cannot.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, Sandbox } from "./harness.js";

async function openPage(t, flags) {
  const sandbox = new Sandbox(t);
  const { link } = await sandbox.serve();
  return { link, page: await (await sandbox.browser(DESKTOP, flags)).newPage() };
}

const message = (page) => page.locator("#message:visible").innerText();

test("the loading screen comes at once, and its line follows the download", async (t) => {
  const { link, page } = await openPage(t);
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", { offline: false, latency: 0, downloadThroughput: 300_000, uploadThroughput: -1 });

  await page.goto(`${link}?lang=ru`);

  assert.match(await page.innerText("#loading"), /✦\s+Vault of Embers\s+Зажигаем факелы, загружаем героя…/);
  await page.waitForFunction(() => document.querySelector("progress").value > 0.02);
  assert((await page.evaluate(() => document.querySelector("progress").value)) < 0.8);
  assert.match(await page.innerText("#loading-step"), /^\d,\d из \d+,\d МБ$/);
  const manifest = await page.evaluate(async () => (await fetch("manifest.webmanifest")).json());
  for (const image of [...manifest.icons.map(({ src }) => src), await page.getAttribute('[property="og:image"]', "content")]) {
    assert.match(await page.evaluate(async (url) => (await fetch(url)).headers.get("Content-Type"), image), /^image\//);
  }
});

test("a browser without WebGL2 gets a plain message", async (t) => {
  const { link, page } = await openPage(t, ["--disable-3d-apis"]);
  await page.goto(link);
  assert.match(await message(page), /needs WebGL2/);
});

test("a browser that blocks storage gets a plain message", async (t) => {
  const { link, page } = await openPage(t);
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await page.goto(link);
  assert.match(await message(page), /blocks saving/);
});

test("a download that breaks off, and a link with a bad name, each say so and offer a way on", async (t) => {
  const { link, page } = await openPage(t);
  await page.route("**/*.gzip", (route) => route.abort(), { times: 1 });
  await page.goto(`${link}?name=<img src=x>`);
  assert.match(await message(page), /download broke off/);

  await Promise.all([page.waitForEvent("load"), page.click("#message-button")]);

  assert.match(await message(page), /link has a mistake[^]*'<img src=x>'/);
  await page.click("#message-button");
  await page.waitForURL(link);
});
