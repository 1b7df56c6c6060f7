// The explorer in a browser: links, leaps, files, the clipboard and storage.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync, inflateRawSync } from "node:zlib";
import { hashland, launch, PAGE, scratch, serve, Tab, until } from "./browser.js";

const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";
const site = await serve();
const browser = await launch();
after(() => browser.close());

/** Runs a test in a browser profile of its own. */
function inBrowser(name, body) {
  test(name, async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width: 900, height: 560 }, permissions });
    const tabs = [];
    const open = async (link = "") => {
      tabs.push(await Tab.open(context, link.startsWith("http") ? link : site.address + link));
      return tabs.at(-1);
    };
    try {
      await body(open, context);
      for (const tab of tabs) {
        assert.deepEqual(tab.errors, []);
        assert.deepEqual(
          tab.requests.filter((url) => !url.replace("blob:", "").startsWith(site.origin)),
          [],
        );
      }
    } finally {
      await context.close();
    }
  });
}

function fileWith(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

function stateOf(...words) {
  const { digest, generation, rule } = hashland("run", ...words, "--json");
  assert.ok(digest);
  return { digest, generation, rule };
}

async function copyLink(tab) {
  await tab.press("Control+Shift+l");
  return until(async () => {
    await tab.press("Enter");
    return /^http.*/.exec(await tab.clipboard())?.[0];
  });
}

/** Makes a soup, which is unsaved work, and gives its population. */
async function makeSoup(tab) {
  await tab.shows(/generation 0/);
  await tab.press("Control+5");
  return (await tab.shows(/population (\d,\d+)/))[1];
}

function storedPaths(tab) {
  return tab.page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await done(indexedDB.open("hashland"));
    return (await done(database.transaction("files").objectStore("files").getAllKeys())).join(" ");
  });
}

test("the page is under 5 MB zipped", () => {
  const size = readdirSync(PAGE).reduce((total, name) => total + gzipSync(readFileSync(join(PAGE, name))).length, 0);
  assert.ok(size < 5e6, `${size} bytes`);
});

inBrowser("a link opens, leaps, and is shared with its rule, generation and view", async (open) => {
  const tab = await open("#pattern=gosperglidergun");
  await tab.shows(/generation 0, population 36/);
  await tab.goTo("1e9");
  await tab.shows(/generation 1,000,000,000, population 166,666,713/);
  await tab.press("f");
  const link = await copyLink(tab);
  await tab.page.evaluate(() => navigator.clipboard.writeText(""));
  const other = await open(link);
  await other.shows(/generation 1,000,000,000, population 166,666,713/);
  assert.equal(/view=[^&]*/.exec(await copyLink(other))[0], /view=[^&]*/.exec(link)[0]);
  await other.press("Escape");
  assert.deepEqual(stateOf(await other.saveAs("gun.mc"), "--gens", "0"), stateOf("gosperglidergun", "--gens", "1e9"));
});

inBrowser("every kind of rule gives the desktop's digest", async (open) => {
  const tab = await open();
  const soup = "b2o3b2obo$3o2bob3o$obo2b2o2bo$2b3obob2o$ob2o3b3o$3b3o2b2o$2o2bob3o$b3o2bobo!";
  const rules = [
    "B3/S23",
    "B3678/S34678",
    "B3/S2-i34q",
    "B2/S34H",
    "345/2/4",
    "QuadLife",
    "B3(90)/S23",
    "B0123478/S34678",
    "R2,C2,S6-9,B7-8",
    "B36/S23:K40*,30",
    "LifeHistory",
    "WireWorld",
  ];
  for (const [index, rule] of rules.entries()) {
    const file = fileWith(`${index}.rle`, `x = 10, y = 8, rule = ${rule}\n${soup}`);
    await tab.pick(file);
    await tab.shows(new RegExp(`^${index}.rle: generation 0`));
    await tab.goTo("300");
    await tab.shows(/generation 300/);
    assert.deepEqual(stateOf(await tab.saveAs("end.mc"), "--gens", "0"), stateOf(file, "--gens", "300"), rule);
  }
});

inBrowser("a leap that would never end goes on drawing, and can be stopped", async (open) => {
  const tab = await open(`#pattern=${encodeURIComponent("x = 5, y = 6, rule = B2/S\n2o$3bo$4bo3$2b2o!")}`);
  await tab.shows(/generation 0/);
  await tab.goTo("2^40");
  await sleep(2000);
  await tab.press("Space", "Control+r");
  await tab.press("n");
  await tab.shows(/generation 1,/);
});

inBrowser("patterns come by paste and by drop, and go to the clipboard", async (open) => {
  const tab = await open();
  await tab.page.evaluate((text) => navigator.clipboard.writeText(text), GLIDER);
  await tab.press("Control+v");
  await tab.shows(/generation 0, population 5/);
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["x = 3, y = 1\n3o!"], "<b>é.rle"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await tab.shows(/^<b>é.rle: generation 0, population 3/);
  await tab.press("Control+a", "Control+c");
  await until(async () => (await tab.clipboard()) === "x = 3, y = 1, rule = B3/S23\n3o!\n");
});

inBrowser("unsaved work and settings survive a reload, and another tab leaves them alone", async (open) => {
  const tab = await open("#pattern=glider");
  const population = await makeSoup(tab);
  await tab.press("t");
  await until(async () => /recovery.*\.mc.*settings/.test(await storedPaths(tab)));

  const other = await open();
  await other.press("Enter");
  await other.shows(/^Six acorns/);
  await other.page.close();

  await tab.reload();
  await tab.shows(/population 5$/);
  await tab.press("Enter");
  await tab.shows(new RegExp(`population ${population}$`));
  const picture = await tab.download(async () => {
    await tab.press("Control+e", "Enter", "Enter");
  });
  // The first colour of the picture's palette is the board's, which is light in the light theme.
  const bytes = readFileSync(picture);
  assert.ok(bytes[bytes.indexOf("PLTE") + 4] > 200);
});

inBrowser("a download that the user cancels can still be opened from the library after a reload", async (open) => {
  const tab = await open("#pattern=glider");
  const population = await makeSoup(tab);
  await tab.saveAs("zebra.rle");
  await until(async () => /^[^ ]*downloads\/zebra.rle( [^ ]*settings.json)?$/.test(await storedPaths(tab)));
  await tab.reload();
  await tab.shows(/population 5$/);
  await tab.press("p");
  await tab.type("zebra");
  await until(async () => {
    await tab.press("Enter");
    return (await tab.summary()) === `zebra.rle: generation 0, population ${population}`;
  });
});

inBrowser("a challenge's link opens it once, so that a reload does not begin it again", async (open) => {
  const tab = await open("#challenge=First%20steps");
  await tab.shows(/^First steps: turn 0/);
  assert.equal(tab.page.url(), site.address);
});

inBrowser("a puzzle made from a board opens from its link as the same puzzle", async (open) => {
  const linkOf = async (tab) => {
    await tab.shows(/^Beehive: turn 0/);
    await tab.page.evaluate(() => navigator.clipboard.writeText(""));
    await tab.press("Control+l");
    return until(async () => {
      await tab.press("Enter");
      return /.*#puzzle=.*/.exec(await tab.clipboard())?.[0];
    });
  };
  // The time at which the file was made comes before the title, and is part of the checksum at the end.
  const setupIn = (link) => {
    const file = inflateRawSync(Buffer.from(link.split("puzzle=")[1], "base64url"));
    assert.ok(file.includes("Beehive"));
    return file.subarray(file.indexOf("Beehive"), -4);
  };
  const maker = await open("#pattern=beehive");
  await maker.shows(/population 6/);
  await maker.press("Control+p", "Enter");
  const link = await linkOf(maker);
  assert.deepEqual(setupIn(await linkOf(await open(link))), setupIn(link));
});

inBrowser("a storage that is refused is reported", async (open, context) => {
  await context.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  const tab = await open("#pattern=glider");
  assert.match(await tab.problem(), /refuses to store anything \(denied\)/);
  await tab.shows(/population 5/);
});

inBrowser("a storage that is full is reported", async (open, context) => {
  const blank = await context.newPage();
  const session = await context.newCDPSession(blank);
  await session.send("Storage.overrideQuotaForOrigin", { origin: site.origin, quotaSize: 1 });
  const tab = await open("#pattern=glider");
  await makeSoup(tab);
  assert.match(await tab.problem(), /storage is full|refuses to store/);
});

inBrowser("the HTML for embedding shows a pattern that steps, and its name stays text", async (open, context) => {
  const name = '"><script>alert(1)</script>';
  const tab = await open(`#name=${encodeURIComponent(name)}&pattern=${encodeURIComponent(GLIDER)}`);
  await tab.shows(/population 5/);
  await copyLink(tab);
  await tab.page.mouse.click(450, 324);
  const html = await until(async () => /^<iframe [^<>]*><\/iframe>$/.exec(await tab.clipboard())?.[0]);
  fileWith("forum.html", `<body style="margin:0">${html}`);
  const forum = await context.newPage();
  await forum.goto(`${site.origin}/forum.html`);
  const summary = () => forum.frameLocator("iframe").locator("canvas").getAttribute("aria-label");
  await until(async () => /script>: generation 0/.test(await summary()));
  await forum.mouse.click(54, 379);
  await until(async () => /generation 1,/.test(await summary()));
});

inBrowser("a collection is fetched only once it is added, and can be searched", async (open) => {
  mkdirSync(join(scratch, "mine/a b"), { recursive: true });
  fileWith("mine/a b/odd.rle", "#C Seven zebras\nx = 7, y = 1\n7o!");
  fileWith("mine/plain.rle", GLIDER);
  hashland("collection", join(scratch, "mine"), "--out", join(scratch, "published"));
  const tab = await open("#pattern=glider");
  await tab.shows(/population 5/);
  await tab.press("p");
  assert.deepEqual(
    tab.requests.filter((url) => !url.startsWith(site.address)),
    [],
  );
  await tab.page.mouse.click(155, 480);
  await tab.settle();
  await tab.type(`${site.origin}/published/index.json`);
  await tab.press("Enter");
  await until(() => tab.requests.some((url) => url.endsWith("plain.rle.png")));
  await tab.type("zebra");
  await tab.press("Enter");
  await tab.shows(/^odd.rle: generation 0, population 7/);
});
