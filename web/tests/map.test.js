// The live map.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DESKTOP, Sandbox, until } from "./harness.js";

const WORLD_NAME = `<img src=x onerror="window.hacked=1">`;
/** A name cannot hold angle brackets, so these are as near to code as a name can be. */
const NAMES = ["__proto__", "' onclick'x_-.y"];

test("the map shows names that look like markup as text, follows a player, and loads only what is in view", async (t) => {
  const sandbox = new Sandbox(t);
  sandbox.run("pregen", "--rooms", "20000", "--seed", "42");
  writeFileSync(join(sandbox.world, "server.toml"), `public_map = true\nname = '${WORLD_NAME}'`);
  const server = await sandbox.serve();
  for (const name of NAMES) {
    const flags = ["bot", "--connect", server.address, "--name", name, "--stay", "--profile", join(sandbox.folder, "bots")];
    // A bot with a route would leave the far room after its fall.
    const route = name === NAMES[0] ? ["--route=north"] : [];
    const bot = sandbox.start("hollow-qa", [...flags, ...route, "--say", "<script>window.hacked=2</script>"]);
    await until("the bot's chat", () => bot.events.some(({ event, from }) => event === "heard" && from === name));
  }
  const page = await (await sandbox.browser(DESKTOP)).newPage();
  const faults = [];
  const squares = new Set();
  page.on("pageerror", (error) => faults.push(error));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("response", (response) => response.url().includes("/rooms/") && squares.add(response.url().split("/rooms/")[1]));

  await page.goto(`${server.link}map`);

  await until("both names", async () => (await page.locator("#online button").count()) === 2);
  assert.equal(await page.innerText("h1"), WORLD_NAME);
  assert.deepEqual((await page.locator("#online bdi").allInnerTexts()).sort(), [...NAMES].sort());
  assert.equal(await page.locator("#seals button").count(), 6);
  await until("the four squares round the Hearth", () => squares.size === 4);
  assert.deepEqual([...squares].sort(), ["-1/0/-1", "-1/0/0", "0/0/-1", "0/0/0"]);
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  const tipAt = async (down) => {
    await page.mouse.move(x + width / 2, y + height / 2 + down - 1);
    await page.mouse.move(x + width / 2, y + height / 2 + down);
    return (await page.isVisible("#tip")) ? page.innerText("#tip") : "";
  };
  await until("the Hearth in the middle", async () => (await tipAt(0)).includes("The Hearth"));
  await until("the first clear", async () => (await tipAt(-28)).includes(`First cleared by ${NAMES[0]}`));

  sandbox.run("admin", "teleport", NAMES[1], "5000,-3,16");
  await page.locator("#online button", { hasText: "depth 5019" }).click();
  await until("the far room", async () => (await tipAt(0)).includes(`Here now: ${NAMES[1]}`));
  assert.equal(await page.innerText("#level"), "Level -3");
  assert([...squares].slice(4).every((square) => /^15[56]\/-3\/0$/.test(square)), String([...squares]));
  assert.equal(await page.evaluate(() => window.hacked ?? document.querySelector("img")), null);
  assert.deepEqual(faults, []);

  await server.stop();
  await page.locator("#offline").waitFor();
});

test("a saved map opens on the Hearth, even after a far teleport", async (t) => {
  const sandbox = new Sandbox(t);
  const server = await sandbox.serve();
  const bot = sandbox.start("hollow-qa", ["bot", "--connect", server.address, "--stay", "--profile", join(sandbox.folder, "bots")]);
  await until("the bot", () => bot.events.length);
  sandbox.run("admin", "teleport", "Bot", "90000,0,0");
  await until("the move", () => bot.events.some(({ event }) => event === "entered"));
  const file = join(sandbox.folder, "map.html");
  sandbox.run("map", "--out", file);
  const page = await (await sandbox.browser(DESKTOP)).newPage();

  await page.goto(`file://${file}`);

  const { x, y, width, height } = await page.locator("#map").boundingBox();
  await page.mouse.move(x + width / 2 + 10, y + height / 2 + 10);
  assert.match(await page.innerText("#tip"), /Start room \[0, 0, 0\]/);
});
