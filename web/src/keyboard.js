// Keys, and text from an on-screen keyboard or an input method. Such text goes through a hidden field.

import { post, sendEvent } from "./program.js";
import { Area, DENSITY } from "./screen.js";

/** miniquad's bits for the modifiers. */
const SHIFT = 1;
const CONTROL = 2;
const ALT = 4;

/** With Ctrl, these stay the browser's: zooming, and pasting, which brings the event that holds the clipboard. */
const BROWSER_KEYS = ["v", "+", "=", "-"];
/** The hidden field starts with this, so that Backspace has something to remove. */
const PADDING = " ".repeat(200);
/** The most characters that a paste puts in a field, as on a desktop. */
const LONGEST_PASTE = 1 << 16;

const field = /** @type {HTMLInputElement} */ (document.getElementById("field"));
/** The program's text field that has the keyboard. */
const typingArea = new Area();
let fieldText = PADDING;

/** @returns {boolean} */
const isTyping = () => typingArea.exists;

/**
 * @param {KeyboardEvent} event
 * @returns {number}
 */
function modifiersOf(event) {
  if (event.getModifierState("AltGraph")) return event.shiftKey ? SHIFT : 0;
  return (event.shiftKey ? SHIFT : 0) | (event.ctrlKey || event.metaKey ? CONTROL : 0) | (event.altKey ? ALT : 0);
}

/**
 * miniquad's number for a key. A letter or a digit goes by the layout, and not by its place.
 * @param {KeyboardEvent} event
 * @returns {number | undefined}
 */
function keyOf({ key, code }) {
  if (/^[a-z0-9]$/i.test(key)) return key.toUpperCase().charCodeAt(0);
  return code || key.length > 1 ? into_sapp_keycode(code || key) : undefined;
}

/**
 * @param {string} code
 * @param {number} modifiers
 */
function tap(code, modifiers = 0) {
  const key = into_sapp_keycode(code) ?? 0;
  sendEvent((exports) => {
    exports.key_down(key, modifiers, false);
    exports.key_up(key, 0);
  });
}

/** @param {string} text */
function type(text) {
  for (const character of text) sendEvent((exports) => exports.key_press(character.codePointAt(0) ?? 0));
}

/**
 * Tells the program to paste. A field gets the text with it, and anything else asks for the clipboard.
 * @param {string} text
 * @param {boolean} withShift
 */
export function pressPaste(text, withShift) {
  if (isTyping()) post("pasted-in-field", text.slice(0, LONGEST_PASTE));
  tap("KeyV", CONTROL | (withShift && !isTyping() ? SHIFT : 0));
}

function resetField() {
  fieldText = PADDING;
  field.value = PADDING;
  field.setSelectionRange(PADDING.length, PADDING.length);
}

/** Sends the difference between what the field held and what it holds. A keyboard may correct a whole word. */
function sendFieldChange() {
  const [before, after] = [[...fieldText], [...field.value]];
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  for (let index = same; index < before.length; index++) tap("Backspace");
  type(after.slice(same).join(""));
  fieldText = field.value;
}

function focusField() {
  if (document.activeElement === field) return;
  field.focus({ preventScroll: true });
  resetField();
}

/**
 * Takes note of where text is typed. A touch screen's keyboard would cover half of it, so it waits for a tap.
 * @param {string} area
 */
export function setTypingArea(area) {
  typingArea.set(area);
  if (!isTyping() && document.activeElement === field) queueMicrotask(() => canvas.focus());
  else if (isTyping() && document.hasFocus() && matchMedia("(pointer: fine)").matches) queueMicrotask(focusField);
}

/**
 * Brings up the on-screen keyboard if a tap was on a text field. A phone allows that only during the tap's event.
 * @param {import("./screen.js").Place} place
 */
export function focusFieldAt(place) {
  if (!typingArea.contains(place, 12 * DENSITY)) return;
  // A keyboard that the user has put away comes back only with a new focus.
  field.blur();
  focusField();
}

export function listenToKeyboard() {
  addEventListener("keydown", (event) => {
    const modifiers = modifiersOf(event);
    const isCharacter = [...event.key].length === 1 && !(modifiers & CONTROL);
    const isForBrowser =
      modifiers & CONTROL ? BROWSER_KEYS.includes(event.key.toLowerCase()) : /^F1[12]$/.test(event.key);
    const isForField = event.target === field && (isCharacter || ["Dead", "Unidentified"].includes(event.key));
    if (isForBrowser || isForField || event.isComposing || event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    const key = keyOf(event);
    if (key) sendEvent((exports) => exports.key_down(key, modifiers, event.repeat));
    if (isCharacter) type(event.key);
    // macOS reports no release of a key that was pressed with Command.
    if (key && event.metaKey) sendEvent((exports) => exports.key_up(key, modifiers));
  });
  addEventListener("keyup", (event) => sendEvent((exports) => exports.key_up(keyOf(event) ?? 0, modifiersOf(event))));
  field.addEventListener("input", sendFieldChange);
  addEventListener("blur", () => sendEvent((exports) => exports.focus(false)));
}
