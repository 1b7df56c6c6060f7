// Runs the program: its frames, its tasks in between, and the messages that wait for it.

import { causeOf, report } from "./problems.js";
import { bytesAt, NOT_IMPLEMENTED, textAt } from "./wasi.js";

/**
 * Handles a message. `reply` sends one back on the same topic, and `number` is the topic's own, if it has one.
 * @typedef {(message: {text: string, bytes: Uint8Array<ArrayBuffer>, number: string, reply: Reply}) => void} TopicHandler
 * @typedef {(content: string | Uint8Array) => void} Reply
 */

/**
 * The milliseconds for which tasks run before the browser can handle input and draw. HashLife repeats some work after
 * each pause, so the time is short only for `ATTENTION` milliseconds after any input.
 */
const SHORT_WORK = 10;
const LONG_WORK = 45;
const ATTENTION = 100;

/** @type {Map<string, Uint8Array[]>} */
const mailboxes = new Map();
/** Unlike a timer, a message to oneself is not delayed, even in a hidden tab. */
const workQueue = new MessageChannel();
let isRunning = false;
let lastEventTime = 0;
let isFrameRequested = false;
let isWorkQueued = false;
let isBusy = false;
/** @type {number | undefined} */
let workTimer;

/**
 * Calls into the program, unless it has stopped.
 * @param {(exports: ProgramExports) => void} use
 */
function call(use) {
  if (!isRunning) return;
  try {
    use(wasm_exports);
  } catch (error) {
    isRunning = false;
    console.error(error);
    report(`Hashland has stopped (${causeOf(error)}). Reload the page, and it will offer your unsaved work.`);
  }
}

/**
 * Gives the program an event, and has a frame drawn.
 * @param {(exports: ProgramExports) => void} event
 */
export function sendEvent(event) {
  lastEventTime = performance.now();
  call(event);

  requestFrame();
}

export function drawFrame() {
  call((exports) => exports.frame());
  queueWork();
}

export function requestFrame() {
  if (isFrameRequested) return;
  isFrameRequested = true;
  requestAnimationFrame(() => {
    isFrameRequested = false;
    drawFrame();
  });
}

function queueWork() {
  if (!isWorkQueued) workQueue.port2.postMessage(null);
  isWorkQueued = true;
}

workQueue.port1.onmessage = () => {
  isWorkQueued = false;
  clearTimeout(workTimer);
  const isUserActive = performance.now() - lastEventTime < ATTENTION;
  call((exports) => {
    const wait = exports.hashland_work(isUserActive ? SHORT_WORK : LONG_WORK);
    // Long work has ended, and its result need not wait for the program to look.
    if (isBusy && wait !== 0) requestFrame();
    isBusy = wait === 0;
    if (isBusy) queueWork();
    else if (wait > 0) workTimer = setTimeout(queueWork, Math.ceil(wait));
  });
};

/**
 * Leaves a message for the program.
 * @param {string} topic
 * @param {string | Uint8Array} content
 */
export function post(topic, content) {
  const mailbox = mailboxes.get(topic) ?? [];
  mailbox.push(typeof content === "string" ? new TextEncoder().encode(content) : content);
  mailboxes.set(topic, mailbox);
  queueWork();
}

/**
 * Drops the messages that wait on a topic.
 * @param {string} topic
 */
export function forget(topic) {
  mailboxes.delete(topic);
}

/**
 * The imports of `platform::page`.
 * @param {Record<string, TopicHandler>} handlers
 * @returns {Record<string, (...values: number[]) => number | undefined>}
 */
function messageImports(handlers) {
  return {
    receive(address, length, contentAddress, contentLength) {
      const topic = textAt(address, length);
      const [name, number] = topic.split(" ");
      const bytes = bytesAt(contentAddress, contentLength).slice();
      handlers[name]({
        bytes,
        get text() {
          return new TextDecoder().decode(bytes);
        },
        number,
        reply: (content) => post(topic, content),
      });
      return undefined;
    },
    next_length: (address, length) => mailboxes.get(textAt(address, length))?.[0].length ?? -1,
    copy_next(address, length, destination) {
      const topic = textAt(address, length);
      const mailbox = mailboxes.get(topic) ?? [];
      const content = mailbox.shift() ?? new Uint8Array(0);
      bytesAt(destination, content.length).set(content);
      if (mailbox.length === 0) forget(topic);
      return undefined;
    },
  };
}

/**
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.ModuleImports} systemCalls
 * @param {Record<string, TopicHandler>} handlers
 */
export async function start(module, systemCalls, handlers) {
  // gl.js would listen for input too, and takes an address past 2 GiB for a negative one.
  const env = { ...importObject.env, run_animation_loop: requestFrame, sapp_schedule_update: requestFrame };
  getArray = (address, kind, length) => new kind(wasm_memory.buffer, address >>> 0, length);
  /** @type {WebAssembly.Imports} */
  const imports = { env, wasi_snapshot_preview1: systemCalls, hashland: messageImports(handlers) };
  // Libraries import more than the program ever calls.
  for (const needed of WebAssembly.Module.imports(module))
    imports[needed.module][needed.name] ??= () => NOT_IMPLEMENTED;
  const instance = await WebAssembly.instantiate(module, imports);
  wasm_exports = /** @type {ProgramExports} */ (/** @type {unknown} */ (instance.exports));
  wasm_memory = wasm_exports.memory;
  isRunning = true;
  call((exports) => exports._start());
}
