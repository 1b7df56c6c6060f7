// Answers the messages that the program sends through `platform::page`.

import { copy, readClipboard } from "./clipboard.js";
import { setTypingArea } from "./keyboard.js";
import { networkTopics } from "./network.js";
import { requestFrame } from "./program.js";
import { aimingArea } from "./touch.js";

const GIB = 2 ** 30;

/** @type {AudioContext | undefined} */
let audio;
/** @type {number | undefined} */
let wakeTimer;
/** How many pieces of work wait to be written. */
let worksAtRisk = 0;

/**
 * The bytes that the program may use, of which half are the budget for patterns. A phone ends a page that takes more.
 * @returns {number}
 */
function memoryLimit() {
  const deviceGib = "deviceMemory" in navigator ? Number(navigator.deviceMemory) : Infinity;
  const isSmall = deviceGib <= 4 || matchMedia("(pointer: coarse)").matches;
  return isSmall ? GIB / 2 : 2 * GIB;
}

/** @param {Uint8Array<ArrayBuffer>} wav */
async function play(wav) {
  audio ??= new AudioContext();
  audio.resume();
  const source = new AudioBufferSourceNode(audio, { buffer: await audio.decodeAudioData(wav.buffer) });
  source.connect(audio.destination);
  if (audio.state === "running") source.start();
}

/**
 * @param {import("./user-files.js").UserFiles} userFiles
 * @param {(descriptor: number) => boolean} tryLock
 * @returns {Record<string, import("./program.js").TopicHandler>}
 */
export function topicHandlers(userFiles, tryLock) {
  addEventListener("beforeunload", (event) => worksAtRisk > 0 && event.preventDefault());
  return {
    ...networkTopics,
    "at-risk"({ text }) {
      worksAtRisk += Number(text);
    },
    "forget-link": () => history.replaceState(null, "", location.pathname + location.search),
    "forget-folder": ({ text }) => userFiles.forgetFolder(text),
    address: ({ reply }) => reply(location.origin + location.pathname),
    link: ({ reply }) => reply(location.href),
    memory: ({ reply }) => reply(String(memoryLimit())),
    lock: ({ text, reply }) => tryLock(Number(text)) && reply(""),
    copy: ({ text }) => copy(text),
    clipboard: ({ reply }) => readClipboard().then(reply),
    pick: ({ text, reply }) =>
      userFiles
        .pick(text === "folder")
        .then(reply)
        .then(requestFrame),
    open: ({ text }) => open(text, "_blank", "noopener"),
    // Without a sound device, nothing is heard and nothing is reported.
    sound: ({ bytes }) => play(bytes).catch(() => {}),
    typing: ({ text }) => setTypingArea(text),
    aiming: ({ text }) => aimingArea.set(text),
    summary({ text }) {
      canvas.ariaLabel = text || document.title;
    },
    title({ text }) {
      document.title = text;
    },
    wake({ text }) {
      clearTimeout(wakeTimer);
      wakeTimer = setTimeout(requestFrame, Number(text));
    },
  };
}
