// What the tests share: a file server, Chromium, and the desktop program. All of them use only loopback.
//
// HASHLAND_PAGE names the built page, HASHLAND the desktop program, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const TARGET = resolve(import.meta.dirname, "../../target");
export const PAGE = process.env.HASHLAND_PAGE ?? join(TARGET, "page");
export const HASHLAND = process.env.HASHLAND ?? join(TARGET, "release/hashland");
export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const PATIENCE = 60_000;
const MEDIA_TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const scratch = mkdtempSync(join(tmpdir(), "hashland-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const environment = { ...process.env, HASHLAND_HOME: join(scratch, "home"), HASHLAND_PAGE: PAGE };

/** Runs a command of the desktop program, and gives its JSON. */
export function hashland(...words) {
  const output = execFileSync(HASHLAND, words, { env: environment, encoding: "utf8" });
  return words.includes("--json") ? JSON.parse(output) : output;
}

/** Starts the desktop program. Its output collects in `stdout` and `stderr`. */
export function startHashland(...words) {
  const child = spawn(HASHLAND, words, { env: environment });
  const run = { child, stdout: "", stderr: "", ended: once(child, "close") };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].on("data", (text) => {
      run[stream] += text;
    });
  }
  return run;
}

/** Serves the page below a sub-path, and the scratch folder beside it, with no header but the type. */
export async function serve() {
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://server").pathname);
    const file = path.startsWith("/some/path/") ? join(PAGE, path.slice(11) || "index.html") : join(scratch, path);
    try {
      const body = readFileSync(file);
      response.writeHead(200, { "Content-Type": MEDIA_TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, address: `${origin}/some/path/` };
}

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });
}

/** Waits until a function gives something, and gives that. */
export async function until(look, describe = () => String(look)) {
  for (const began = Date.now(); Date.now() - began < PATIENCE; await sleep(25)) {
    const seen = await look();
    if (seen) return seen;
  }
  assert.fail(`it never happened: ${await describe()}`);
}

/** A tab, used as a person would. */
export class Tab {
  errors = [];
  requests = [];

  static async open(context, address) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.on("pageerror", (error) => tab.errors.push(String(error)));
    tab.page.on("console", (message) => /panic/.test(message.text()) && tab.errors.push(message.text()));
    tab.page.on("request", (request) => tab.requests.push(request.url()));
    tab.page.on("dialog", (dialog) => dialog.accept());
    await tab.page.goto(address);
    await tab.started();
    return tab;
  }

  async started() {
    await this.page.locator("#loading").waitFor({ state: "detached", timeout: PATIENCE });
    await this.settle();
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** Waits for the program to take in the input so far. */
  settle() {
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
    });
  }

  /** What a screen reader would say of the canvas. */
  summary() {
    return this.page.locator("canvas").getAttribute("aria-label");
  }

  shows(pattern) {
    return until(
      async () => pattern.exec(await this.summary()),
      async () => `${pattern} in “${await this.summary()}” ${this.errors}`,
    );
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settle();
    }
  }

  async type(text) {
    await this.page.keyboard.type(text);
    await this.settle();
  }

  async goTo(generation) {
    await this.press("g");
    await this.type(generation);
    await this.press("Enter");
  }

  async pick(...files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Control+o")]);
    await chooser.setFiles(files);
  }

  /** Gives the path of the file that some input downloads. */
  async download(input) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), input()]);
    const path = join(mkdtempSync(join(scratch, "download-")), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  saveAs(name) {
    return this.download(async () => {
      await this.press("Control+Shift+s");
      await this.type(name);
      await this.press("Enter");
    });
  }

  async tap(x, y) {
    await this.page.touchscreen.tap(x, y);
    await this.settle();
  }

  /** Moves fingers. Each step is a list of their places. */
  async touch(...steps) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, places] of [...steps, []].entries()) {
      const type = index === 0 ? "touchStart" : places.length > 0 ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
      await this.settle();
    }
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  problem() {
    return until(() => this.page.locator("#problem-text").textContent());
  }
}
