// The game in a browser: against a desktop's host, and on a phone.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { hashland, launch, scratch, startHashland, Tab, until } from "./browser.js";

const browser = await launch();
after(() => browser.close());

test("a browser joins a host by its link, gets its seat back after a reload, and records the same game", async (t) => {
  const recording = join(scratch, "host.replay");
  const options = "--headless --listen 127.0.0.1:0 --players 2 --password tiger-piano-salad --json";
  const host = startHashland("host", ...options.split(" "), "--record", recording);
  t.after(() => host.child.kill());
  const link = await until(() => /http:\S+/.exec(host.stderr)?.[0], () => host.stderr);
  assert.match(link, /^http:\/\/127\.0\.0\.1:\d+\/#join=tiger-piano-salad$/);
  const desktop = startHashland("join", link, "--headless", "--bot", "--name", "Bob");
  t.after(() => desktop.child.kill());

  const tab = await Tab.open(await browser.newContext({ viewport: { width: 900, height: 560 } }), link);
  await tab.shows(/^Join a game/);
  await tab.type("Ann");
  await tab.press("Enter");
  await until(() => /Ann/.test(host.stderr), () => host.stderr);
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
