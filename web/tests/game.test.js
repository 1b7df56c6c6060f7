// The game in a browser: against a desktop's host, and on a phone.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { hashland, launch, PHONE, scratch, serve, startHashland, Tab, until } from "./browser.js";

const site = await serve();
const browser = await launch();
after(() => browser.close());

test("a browser joins a host by its link, gets its seat back after a reload, and records the same game", async (t) => {
  const recording = join(scratch, "host.replay");
  const options = "--headless --listen 127.0.0.1:0 --players 2 --password tiger-piano-salad --json";
  const host = startHashland("host", ...options.split(" "), "--record", recording);
  t.after(() => host.child.kill());
  const link = await until(
    () => /http:\S+/.exec(host.stderr)?.[0],
    () => host.stderr,
  );
  assert.match(link, /^http:\/\/127\.0\.0\.1:\d+\/#join=tiger-piano-salad$/);
  const desktop = startHashland("join", link, "--headless", "--bot", "--name", "Bob");
  t.after(() => desktop.child.kill());

  const tab = await Tab.open(await browser.newContext({ viewport: { width: 900, height: 560 } }), link);
  await tab.shows(/^Join a game/);
  await tab.type("Ann");
  await tab.press("Enter");
  await until(
    () => /Ann/.test(host.stderr),
    () => host.stderr,
  );
  await tab.settle();
  await tab.press("Control+Enter");
  await tab.shows(/turn 0, played by Ann$/);
  await tab.press(".", ".", ".");
  await tab.shows(/turn 3, played by Ann$/);

  await tab.reload();
  await tab.shows(/turn 3, played by Ann$/);
  await tab.press(".");
  await tab.shows(/turn 4, played by Ann$/);
  await tab.press("Q", "Enter");
  await tab.shows(/ended/);
  const copy = await tab.download(async () => {
    await tab.press("Control+l");
    await tab.page.mouse.click(470, 324);
    await tab.settle();
    await tab.press("Enter");
  });
  await tab.page.close();
  await host.ended;
  const { digest } = JSON.parse(host.stdout);
  assert.ok(digest);
  assert.equal(hashland("replay", copy, "--json").digest, digest);
  assert.deepEqual(tab.errors, []);
});

async function onPhone(link = "") {
  const context = await browser.newContext({ ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
  return Tab.open(context, site.address + link);
}

test("fingers pinch, draw and type in the explorer, on a sharp canvas", async () => {
  const tab = await onPhone("#view=1,1,-3&pattern=bo$2bo$3o!");
  await tab.shows(/population 5/);
  assert.deepEqual(await tab.page.evaluate(() => [canvas.width, canvas.height]), [780, 1688]);
  // A cell was 8 points wide, and is now 32. So a stroke of 128 points touches five.
  await tab.touch(
    [
      [170, 400],
      [220, 400],
    ],
    [
      [145, 400],
      [245, 400],
    ],
    [
      [95, 400],
      [295, 400],
    ],
  );
  await sleep(500);
  await tab.tap(85, 58);
  await tab.touch([[100, 600]], [[160, 600]], [[228, 600]]);
  await tab.shows(/population 10$/);

  await tab.press("g");
  assert.notEqual(await tab.page.evaluate(() => document.activeElement.id), "field");
  await tab.tap(150, 395);
  assert.equal(await tab.page.evaluate(() => document.activeElement.id), "field");
  await tab.page.keyboard.insertText("77");
  await tab.settle();
  await tab.tap(315, 477);
  await tab.shows(/generation 77,/);
  await tab.page.context().close();
});

test("the tutorial is won by touch alone, and its solution's link plays it again", async () => {
  const tab = await onPhone();
  await tab.tap(100, 380);
  await tab.shows(/^First steps: turn 0/);
  await tab.tap(290, 812);
  const square = (x, y) => [138 + 16 * x, 482 + 16 * y];
  const tools = { travel: [36, 762], plant: [88, 762], hatch: [192, 762], harvest: [244, 762], wait: [296, 762] };
  const turn = async () => Number((await tab.shows(/turn (\d+)/))[1]);
  const act = async (...place) => {
    const before = await turn();
    await tab.tap(...place);
    await until(
      async () => (await turn()) > before,
      () => tab.summary(),
    );
    // A walk takes several turns.
    for (let last = -1; last !== (await turn()); await sleep(400)) last = await turn();
  };
  await act(...square(0, 0));
  await tab.tap(...tools.plant);
  for (const [x, y] of [
    [0, -1],
    [1, -1],
    [1, 0],
  ])
    await act(...square(x, y));
  await act(...tools.hatch);
  await act(...tools.wait);
  await act(...tools.harvest);
  await act(...square(7, -1));
  await act(...tools.hatch);
  while (!/ended/.test(await tab.summary())) await act(...tools.wait);
  await tab.tap(100, 773);
  const link = await until(async () => {
    await tab.press("Enter");
    return /.*#solution=.*/.exec(await tab.clipboard())?.[0];
  });
  const watcher = await Tab.open(tab.page.context(), link);
  await watcher.shows(/^Challenge: First steps - Hashland/);
  assert.deepEqual([tab.errors, watcher.errors], [[], []]);
  await tab.page.context().close();
});

test("a siege is played by touch, and goes on after a reload", async () => {
  const tab = await onPhone();
  await tab.tap(100, 525);
  await tab.shows(/^Siege - Hashland/);
  await tab.tap(290, 815);
  await tab.shows(/^Siege: turn 0/);
  await tab.tap(290, 812);
  await tab.tap(100, 758);
  await tab.touch([[200, 500]], [[260, 450]], [[300, 450]]);
  await tab.tap(305, 445);
  await tab.tap(315, 815);
  await tab.shows(/^Siege: turn 1/);
  await sleep(500);
  await tab.reload();
  await sleep(1000);
  await tab.tap(100, 135);
  await tab.shows(/^Siege: turn 1/);
  assert.deepEqual(tab.errors, []);
  await tab.page.context().close();
});
