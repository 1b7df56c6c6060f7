// The clipboard. A page that is served over plain HTTP has only the events for copying and pasting.

import { pressPaste } from "./keyboard.js";
import { report } from "./problems.js";

/** The text of a paste event, until the program has asked for it. */
let pasted = /** @type {string | undefined} */ (undefined);
let lastCopied = "";

/** @param {string} text */
export async function copy(text) {
  lastCopied = text;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const fill = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    addEventListener("copy", fill);
    if (!document.execCommand("copy")) report("The browser refused the clipboard, so this pastes only here.");
    removeEventListener("copy", fill);
  }
}

/** @returns {Promise<string>} */
export async function readClipboard() {
  const text = pasted;
  pasted = undefined;
  try {
    return text ?? (await navigator.clipboard.readText());
  } catch {
    return lastCopied;
  }
}

/** @param {(files: File[]) => void} openFiles */
export function listenToPastes(openFiles) {
  let isShiftHeld = false;
  addEventListener("keydown", (event) => {
    // Shift+Insert is a plain paste.
    isShiftHeld = event.shiftKey && event.key !== "Insert";
  });
  addEventListener("paste", (event) => {
    event.preventDefault();
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (files.length > 0) return openFiles(files);
    pasted = text;
    setTimeout(() => {
      pasted = undefined;
    }, 2000);
    pressPaste(text, isShiftHeld);
  });
}
