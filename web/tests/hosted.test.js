// Joining a hosted world from its link.

import assert from "node:assert/strict";
import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Fingers, Game, Keys } from "./game.js";
import { DESKTOP, PHONE, Sandbox, until, webFolder } from "./harness.js";

const MAX_FIRST_DOWNLOAD = 10_000_000;
const MAX_SECOND_DOWNLOAD = 30_000;

/** Counts the bytes that a tab receives over the network, by URL. */
async function countDownloads(page) {
  const session = await page.context().newCDPSession(page);
  const urls = new Map();
  const downloads = [];
  session.on("Network.requestWillBeSent", ({ requestId, request }) => urls.set(requestId, request.url));
  session.on("Network.loadingFinished", ({ requestId, encodedDataLength }) => downloads.push([urls.get(requestId), encodedDataLength]));
  await session.send("Network.enable");
  return downloads;
}

const total = (downloads) => downloads.reduce((sum, [, bytes]) => sum + bytes, 0);

/** Enters the first room, and wins it with a native bot who comes in after. */
async function winBesideBot(sandbox, server, game, controls) {
  await game.enterFirstRoom(controls);
  const profile = join(sandbox.folder, "bot");
  const flags = ["bot", "--connect", server.address, "--name", "Bram", "--route=north", "--stay", "--profile", profile];
  const bot = sandbox.start("hollow-qa", flags);
  await controls.hold([0, 0], false);
  await game.until("the bot's name in the room", (frame) => frame.texts.includes("Bram"));
  await game.winFight(controls);
  await until("the bot's win", () => bot.events.some(({ event }) => event === "cleared"));
  await bot.stop();
}

async function assertSameHeroAfterReload(game, name) {
  const before = await game.until("the card's effect", (frame) => frame.page === null && frame.damage > 1);
  await game.page.reload();
  const after = await game.playing();
  assert.deepEqual([after.name, after.damage], [name, before.damage]);
}

test("a newcomer joins by keyboard, wins a room beside a native bot, reloads, and is the same hero", async (t) => {
  const sandbox = new Sandbox(t);
  const server = await sandbox.serve();
  const game = new Game(await (await sandbox.browser(DESKTOP)).newPage());
  const downloads = await countDownloads(game.page);
  await game.page.goto(`${server.link}?trace=1&utm_source=chat`);
  assert.equal(await game.page.evaluate(() => isSecureContext), false);

  await game.button("join-connect");
  await game.page.keyboard.type("Ada\n");
  await game.playing();
  await winBesideBot(sandbox, server, game, new Keys(game.page));
  await game.takeFirstCard();

  await until("the ambience", () => downloads.some(([url]) => url.endsWith("ambience.ogg")));
  const isLoop = ([url]) => /\/(music|ambience)[^/]*$/.test(url);
  assert(downloads.findIndex(isLoop) > downloads.findIndex(([url]) => url.endsWith(".gzip")));
  const first = total(downloads.splice(0).filter((download) => !isLoop(download)));
  await assertSameHeroAfterReload(game, "Ada");
  t.diagnostic(`downloaded ${first} bytes without music, and ${total(downloads)} on the second visit`);
  assert(first > 1_000_000 && first <= MAX_FIRST_DOWNLOAD && total(downloads) <= MAX_SECOND_DOWNLOAD);
});

test("the same works over https, through a reverse proxy", async (t) => {
  const sandbox = new Sandbox(t);
  const server = await sandbox.serve();
  const browser = await sandbox.browser({ ...PHONE, hasTouch: false, isMobile: false }, ["--ignore-certificate-errors"]);
  const game = await Game.open(browser, `${await sandbox.proxy(server)}?name=Ada`);
  assert.equal(await game.page.evaluate(() => isSecureContext), true);

  await game.playing();
  await winBesideBot(sandbox, server, game, new Keys(game.page));
  await game.takeFirstCard();
  await assertSameHeroAfterReload(game, "Ada");
});

test("a phone joins, chats and wins a room with two fingers, and is the same hero after a reload", async (t) => {
  const sandbox = new Sandbox(t);
  const server = await sandbox.serve();
  const game = await Game.open(await sandbox.browser(PHONE), server.link);
  const typeOnPhone = async (text) => {
    await until("the phone's keyboard", () => game.page.evaluate(() => document.activeElement.id === "prompt-text"));
    // A phone's keyboard inserts text, and sends no key for a letter.
    await game.page.keyboard.insertText(text);
    await game.page.tap("#prompt-confirm");
  };

  await game.tap("field-name");
  await typeOnPhone("Ада");
  await game.tap("join-connect");
  await game.playing();
  const fingers = await Fingers.on(game);
  await game.page.touchscreen.tap(...(await game.frame()).actions.Chat);
  await typeOnPhone("<b>привет</b>");
  await game.until("the chat line", (frame) => frame.page === null && frame.texts.join().includes("<b>привет</b>"));

  await winBesideBot(sandbox, server, game, fingers);
  await until("the card to be taken", async () => {
    await game.page.waitForTimeout(800);
    const { buttons, page } = await game.frame();
    return page === null || void (await game.page.touchscreen.tap(...buttons["card-blade"]));
  });
  await assertSameHeroAfterReload(game, "Ада");
});

test("a tab that was frozen rejoins, and reloads itself once the server has been upgraded", async (t) => {
  const sandbox = new Sandbox(t);
  const web = join(sandbox.folder, "web");
  cpSync(webFolder, web, { recursive: true });
  const server = await sandbox.serve({ web });
  const game = await Game.open(await sandbox.browser(PHONE), `${server.link}?name=Ada`);
  await game.playing();
  const isOnline = () => sandbox.run("admin", "players").some(({ name }) => name === "Ada");

  // A hidden tab gets no animation frames.
  await game.page.evaluate(() => {
    const original = requestAnimationFrame;
    window.requestAnimationFrame = (frame) => {
      window.showTab = () => (window.requestAnimationFrame = original)(frame);
      return 0;
    };
  });
  await until("the server to drop the player", () => !isOnline());
  await game.page.evaluate(() => void window.showTab());
  await until("the player to be back", isOnline);

  await server.stop();
  const { build } = JSON.parse(readFileSync(join(web, "build.json")));
  renameSync(join(web, build), join(web, "build-new"));
  for (const file of ["build.json", "index.html"].map((name) => join(web, name))) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(build, "build-new"));
  }
  await sandbox.serve({ web, port: server.port });
  await game.page.waitForSelector('meta[content="build-new"]', { state: "attached" });
  assert.equal((await game.playing()).name, "Ada");
});
