// Solo play, with the world in IndexedDB.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { Game, Keys } from "./game.js";
import { DESKTOP, HOST, Sandbox, webFolder } from "./harness.js";

/** A static host that knows nothing of the game, and serves it under a path. */
async function staticHost(t) {
  const server = createServer((request, response) => {
    const file = new URL(request.url, "http://host").pathname.replace("/games/", "") || "index.html";
    response.setHeader("Content-Type", file.endsWith(".js") ? "text/javascript" : "text/html");
    try {
      response.end(readFileSync(join(webFolder, file)));
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  return `http://${HOST}:${server.address().port}/games/`;
}

test("a solo world outlasts its tab, has one writer, and travels as a file both ways", async (t) => {
  const sandbox = new Sandbox(t);
  const link = await staticHost(t);
  let browser = await sandbox.browser(DESKTOP);
  let game = await Game.open(browser, `${link}?seed=42&name=Ada`);
  await game.playing();
  const keys = new Keys(game.page);
  await game.enterFirstRoom(keys);
  await game.winFight(keys);
  await game.takeFirstCard();
  const { damage } = await game.until("the card's effect", (frame) => frame.damage > 1);

  await t.test("closing the browser loses nothing that was shown", async () => {
    await game.page.close();
    await browser.close();
    browser = await sandbox.browser(DESKTOP);
    game = await Game.open(browser, link);
    await game.click("menu-continue");
    const resumed = await game.until("the game", (frame) => frame.screen === "Playing");
    assert.deepEqual([resumed.name, resumed.damage], ["Ada", damage]);
    await game.page.keyboard.press("Escape");
  });

  await t.test("a second tab takes the world, and the first is told", async () => {
    const first = game;
    game = await Game.open(browser, `${link}?seed=42&name=Ada`);
    assert.equal((await game.until("the game", (frame) => frame.screen === "Playing")).damage, damage);
    await game.page.keyboard.press("Escape");
    await first.until("the notice", (frame) => frame.texts.includes("You joined from elsewhere"));
    await first.page.close();
  });

  const file = join(sandbox.folder, "Carried.jsonl");
  await t.test("its file opens natively, whole", async () => {
    const [download] = await Promise.all([game.page.waitForEvent("download"), game.click("world-save-file")]);
    sandbox.run("import", await download.path());
    sandbox.run("check");
    const lines = sandbox.run("export");
    assert.deepEqual(lines, readFileSync(await download.path(), "utf8").trim().split("\n").map(JSON.parse));
    assert(lines.some(({ type, name }) => type === "player" && name === "Ada"));
    writeFileSync(file, lines.map((line) => `${JSON.stringify(line).replace('"Ada"', '"Bram"')}\r\n`).join(""));
  });

  await t.test("a native export opens in the browser as its own hero, unless it is cut short", async () => {
    await game.page.goto(`${link}?trace=1`);
    await game.click("title-solo");
    const choose = async (button, files) => {
      const [chooser] = await Promise.all([game.page.waitForEvent("filechooser"), game.click(button)]);
      await chooser.setFiles(files);
    };
    await choose("world-open-file", { name: "Cut.jsonl", mimeType: "text/plain", buffer: readFileSync(file).subarray(0, -20) });
    await game.until("the refusal", (frame) => frame.texts.join().includes("cut short"));
    await choose("world-file-choose", file);
    await game.until("the list", (frame) => frame.page?.startsWith("Worlds") && frame.texts.includes("Carried"));
    await game.click("world 0");
    const opened = await game.until("the game", (frame) => frame.screen === "Playing");
    assert.deepEqual([opened.name, opened.damage], ["Bram", damage]);
  });
});

test("a tab that has lost a world writes nothing more to it, even if it has not heard", async (t) => {
  const browser = await new Sandbox(t).browser(DESKTOP, ["--disable-3d-apis"]);
  const link = await staticHost(t);
  const openWorld = async () => {
    const page = await browser.newPage();
    await page.goto(link);
    await page.evaluate(async () => {
      const script = document.querySelector("script").src.replace("main.js", "worlds.js");
      const pending = (await import(script)).openWorld("World", "header");
      window.waitFor = async (isDone) => {
        while (!isDone()) await new Promise((resolve) => setTimeout(resolve, 5));
      };
      await window.waitFor(() => pending.isDone);
      window.world = pending.result();
    });
    return page;
  };
  const save = (page, value) =>
    page.evaluate(async (value) => {
      window.world.save([{ key: Uint8Array.of(value), value: Uint8Array.of(value) }], []);
      await window.waitFor(() => window.world.isSaved);
      return window.world.isTakenOver;
    }, value);

  const first = await openWorld();
  assert.equal(await save(first, 1), false);
  const second = await openWorld();
  assert.deepEqual([await save(first, 2), await save(second, 3)], [true, false]);

  const stored = await (await openWorld()).evaluate(() => window.world.takeRecords().map(({ value }) => value[0]));
  assert.deepEqual(stored, [1, 3]);
});
