// Times the page in Chromium beside the desktop program on one thread. docs/reference/performance.md has the method.
//
//   node web/race.js CASES.tsv KIND...
//
// Each line of the table has a kind, a pattern file beside it, a rule, the generations and the final population.

import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { hashland, launch, serve, Tab } from "./tests/browser.js";

const [table, ...kinds] = process.argv.slice(2);
const site = await serve();
const browser = await launch();

/**
 * @param {() => unknown} work
 * @returns {Promise<number>}
 */
async function secondsOf(work) {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/**
 * Runs in the page.
 * @param {[start: string, end: string]} marks The type of the event that starts the clock, and what the canvas then says.
 * @returns {Promise<number>} Seconds.
 */
function timeUntil([start, end]) {
  return new Promise((resolve) => {
    let began = 0;
    const startClock = () => {
      began = performance.now();
    };
    addEventListener(start, startClock, { capture: true, once: true });
    const observer = new MutationObserver(() => {
      if (canvas.ariaLabel.includes(end)) resolve((performance.now() - began) / 1000);
    });
    observer.observe(canvas, { attributeFilter: ["aria-label"] });
  });
}

/**
 * The time to open a file and to go to a generation, without the typing in between.
 * @param {string} file
 * @param {string} generations
 * @param {string} population
 * @returns {Promise<number>}
 */
async function secondsInPage(file, generations, population) {
  const context = await browser.newContext({ viewport: { width: 640, height: 400 } });
  const tab = await Tab.open(context, `${site.address}#pattern=block`);
  await tab.shows(/population 4/);
  const opening = tab.page.evaluate(timeUntil, ["drop", `${basename(file)}: generation 0`]);
  await tab.page.evaluate(
    ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [basename(file), readFileSync(file, "base64")],
  );
  await opening;
  await tab.press("g");
  await tab.type(generations);
  const figures = [generations, population].map((number) => BigInt(number).toLocaleString("en"));
  const running = tab.page.evaluate(timeUntil, ["keydown", `generation ${figures.join(", population ")}`]);
  await tab.page.keyboard.press("Enter");
  const seconds = (await opening) + (await running);
  await context.close();
  return seconds;
}

for (const kind of kinds) {
  const lines = readFileSync(table, "utf8")
    .split("\n")
    .map((line) => line.split("\t"));
  const ratios = [];
  for (const [, name, , generations, population] of lines.filter(([own]) => own === kind)) {
    const file = join(dirname(table), name);
    const desktop = await secondsOf(() =>
      hashland("run", file, "--gens", generations, "--threads", "1", "--memory", "1GiB"),
    );
    const page = await secondsInPage(file, generations, population);
    ratios.push(desktop / page);
    console.log(
      `${name.padEnd(28)} desktop ${desktop.toFixed(2)} s, page ${page.toFixed(2)} s, ratio ${(desktop / page).toFixed(2)}`,
    );
  }
  const mean = Math.exp(ratios.reduce((total, ratio) => total + Math.log(ratio), 0) / ratios.length);
  console.log(`${kind}: mean ratio ${mean.toFixed(2)}`);
}
await browser.close();
