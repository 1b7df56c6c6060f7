// Times the page in Chromium beside the desktop program on one thread. docs/reference/performance.md has the method.
//
//   node web/race.js CASES.tsv KIND...
//
// Each line of the table has a kind, a pattern file beside it, a rule, the generations and the final population.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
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
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Control+o")]);
  const opening = await secondsOf(() => chooser.setFiles(file).then(() => tab.shows(/^(?!Block).*generation 0/)));
  await tab.press("g");
  await tab.type(generations);
  const end = new RegExp(`generation ${[generations, population].map((number) => BigInt(number).toLocaleString("en")).join(", population ")}$`);
  const running = await secondsOf(() => tab.page.keyboard.press("Enter").then(() => tab.shows(end)));
  await context.close();
  return opening + running;
}

for (const kind of kinds) {
  const lines = readFileSync(table, "utf8").split("\n").map((line) => line.split("\t"));
  const ratios = [];
  for (const [, name, , generations, population] of lines.filter(([own]) => own === kind)) {
    const file = join(dirname(table), name);
    const desktop = await secondsOf(() => hashland("run", file, "--gens", generations, "--threads", "1", "--memory", "1GiB"));
    const page = await secondsInPage(file, generations, population);
    ratios.push(desktop / page);
    console.log(`${name.padEnd(28)} desktop ${desktop.toFixed(2)} s, page ${page.toFixed(2)} s, ratio ${(desktop / page).toFixed(2)}`);
  }
  const mean = Math.exp(ratios.reduce((total, ratio) => total + Math.log(ratio), 0) / ratios.length);
  console.log(`${kind}: mean ratio ${mean.toFixed(2)}`);
}
await browser.close();
