// The real server, the real web files and Debian's Chromium, all on loopback.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const programs = join(process.env.CARGO_TARGET_DIR ?? join(homedir(), ".cache/hollow-spiral/target"), "debug");
export const webFolder = join(programs, "web");
/** A browser treats 127.0.0.1 as secure, which would hide what a player on a LAN meets. */
export const HOST = "lan.test";
const TIMEOUT_MS = 240_000;

export const DESKTOP = { viewport: { width: 960, height: 540 } };
export const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

/** Polls until `read` gives something truthy, and returns that. */
export async function until(what, read) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    const value = await read();
    if (value) return value;
    assert(Date.now() < deadline, `timed out waiting for ${what}`);
    await sleep(25);
  }
}

/** A folder, with the processes and browsers that use it. All are removed when the test ends. */
export class Sandbox {
  folder = mkdtempSync(join(tmpdir(), "hollow-web-"));
  world = join(this.folder, "world");
  #cleanups = [];

  constructor(test) {
    test.after(async () => {
      for (const cleanup of this.#cleanups.reverse()) await cleanup();
      rmSync(this.folder, { recursive: true, force: true });
    });
  }

  /** Starts a program. Its `events` grow as it prints JSON lines. */
  start(program, flags) {
    const child = spawn(join(programs, program), [...flags, "--json"], { env: { ...process.env, RUST_LOG: "error" } });
    const events = [];
    child.stderr.pipe(process.stderr);
    createInterface(child.stdout).on("line", (line) => events.push(JSON.parse(line)));
    const exited = once(child, "exit");
    const stop = () => (child.kill(), exited);
    this.#cleanups.push(stop);
    return { events, stop };
  }

  /** Runs a command of `hollow-server` on the world, and returns its JSON lines. */
  run(...flags) {
    const output = execFileSync(join(programs, "hollow-server"), [...flags, "--world", this.world, "--json"]);
    return output.toString().split("\n").filter(Boolean).map(JSON.parse);
  }

  async serve({ port = 0, web = webFolder } = {}) {
    const flags = ["serve", "--world", this.world, "--seed", "42", "--listen", `127.0.0.1:${port}`, "--web", web];
    const { events, stop } = this.start("hollow-server", flags);
    const { address } = await until("the server", () => events[0]);
    port = address.split(":")[1];
    return { address, port, stop, link: `http://${HOST}:${port}/` };
  }

  /** Puts Caddy in front of a server, with https and a certificate of its own making. Returns the link. */
  async proxy(server) {
    const probe = createServer();
    await once(probe.listen(0, "127.0.0.1"), "listening");
    const link = `https://${HOST}:${probe.address().port}`;
    await once(probe.close(), "close");
    const options = ["admin off", "auto_https disable_redirects", "skip_install_trust"];
    const site = ["bind 127.0.0.1", "tls internal", `reverse_proxy ${server.address}`];
    writeFileSync(join(this.folder, "Caddyfile"), ["{", ...options, "}", `${link} {`, ...site, "}"].join("\n"));
    const caddy = spawn("caddy", ["run"], { cwd: this.folder, env: { PATH: process.env.PATH, HOME: this.folder } });
    const exited = once(caddy, "exit");
    this.#cleanups.push(() => (caddy.kill("SIGKILL"), exited));
    let log = "";
    caddy.stderr.on("data", (text) => (log += text));
    await until("Caddy's certificate", () => (assert.equal(caddy.exitCode, null, log), log.includes("certificate obtained")));
    return `${link}/`;
  }

  /** A browser with a profile of its own. The same profile is used again if it is launched again. */
  async browser(device, flags = []) {
    const context = await chromium.launchPersistentContext(join(this.folder, "browser"), {
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: [`--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`, "--no-proxy-server", ...flags],
      locale: "en",
      ...device,
    });
    context.setDefaultTimeout(TIMEOUT_MS);
    this.#cleanups.push(() => context.close());
    return context;
  }
}
