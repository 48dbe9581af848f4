// Plays the game in a tab with real input events, and reads what is on screen from its trace.

import assert from "node:assert/strict";
import { until } from "./harness.js";

export class Game {
  errors = [];

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => /panicked|Content Security/.test(message.text()) && this.errors.push(message.text()));
  }

  static async open(browser, link) {
    const game = new Game(await browser.newPage());
    await game.page.goto(`${link}${link.includes("?") ? "&" : "?"}trace=1`);
    return game;
  }

  /** The latest frame. It is empty while the page loads. */
  async frame() {
    assert.deepEqual(this.errors, []);
    return JSON.parse(await this.page.evaluate(() => window.hollowTrace ?? "{}").catch(() => "{}"));
  }

  async until(what, isWanted) {
    let frame;
    try {
      await until(what, async () => (frame = await this.frame()).screen && isWanted(frame));
    } catch (error) {
      throw new Error(`${error.message}\n${JSON.stringify(frame)}`, { cause: error });
    }
    return frame;
  }

  async nextFrame() {
    const { seconds } = await this.frame();
    return this.until("a frame", (frame) => frame.seconds > seconds);
  }

  playing() {
    return this.until("the game", (frame) => frame.screen === "Playing" && frame.page === null);
  }

  /** Where a page's button is, once it has been laid out. */
  async button(id) {
    await this.until(`the button ${id}`, (frame) => frame.buttons[id]?.[0] > 0);
    return (await this.nextFrame()).buttons[id];
  }

  async click(id) {
    await this.page.mouse.click(...(await this.button(id)));
  }

  async tap(id) {
    await this.page.touchscreen.tap(...(await this.button(id)));
  }

  /** Walks north out of the Hearth, and returns once the fight has begun. */
  async enterFirstRoom(controls) {
    await controls.hold([0, -1], false);
    await this.until("the first fight", (frame) => frame.held);
  }

  /** Strikes, and turns towards the nearest enemy, until the cards are offered. */
  async winFight(controls) {
    await until("the fight to be won", async () => {
      const { page, hero, enemies, facing } = await this.nextFrame();
      assert.notEqual(page, "Fallen");
      if (page === "Cards") return true;
      const ways = enemies.map(([x, y]) => [x - hero[0], y - hero[1]]).sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
      const distance = Math.hypot(...(ways[0] ?? [0]));
      const way = ways[0]?.map((part) => part / distance);
      const isFacing = way && way[0] * facing[0] + way[1] * facing[1] > 0.6;
      await controls.hold(way && (!isFacing || distance > 4) ? way : [0, 0], true);
    });
    await controls.hold([0, 0], false);
  }

  /** The cards ignore keys for a moment after a fight, so this presses until one is taken. */
  takeFirstCard() {
    return until("the card to be taken", async () => {
      await this.page.keyboard.press("Digit1");
      return (await this.nextFrame()).page === null;
    });
  }
}

/** WASD and Space. */
export class Keys {
  #held = [];

  constructor(page) {
    this.page = page;
  }

  async hold([x, y], attack) {
    const keys = { KeyW: y < -0.38, KeyS: y > 0.38, KeyA: x < -0.38, KeyD: x > 0.38, Space: attack };
    const wanted = Object.keys(keys).filter((key) => keys[key]);
    const ups = this.#held.filter((key) => !wanted.includes(key)).map((key) => this.page.keyboard.up(key));
    const downs = wanted.filter((key) => !this.#held.includes(key)).map((key) => this.page.keyboard.down(key));
    this.#held = wanted;
    await Promise.all([...ups, ...downs]);
  }
}

/** One finger on the joystick, and another on the attack button. */
export class Fingers {
  static STICK = [150, 260];
  #points = [];

  static async on(game) {
    const fingers = new Fingers();
    fingers.session = await game.page.context().newCDPSession(game.page);
    fingers.attack = (await game.until("the touch buttons", (frame) => frame.actions.Attack?.[0] > 0)).actions.Attack;
    return fingers;
  }

  #send(type, touchPoints) {
    return this.session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async hold([x, y], attack) {
    if (!x && !y && !attack) return this.#send("touchEnd", (this.#points = []));
    const [left, top] = Fingers.STICK;
    if (this.#points.length === 0) await this.#send("touchStart", (this.#points = [{ id: 0, x: left, y: top }]));
    if (attack && this.#points.length === 1) {
      this.#points.push({ id: 1, x: this.attack[0], y: this.attack[1] });
      await this.#send("touchStart", this.#points);
    }
    this.#points[0] = { id: 0, x: left + x * 50, y: top + y * 50 };
    await this.#send("touchMove", this.#points);
  }
}
