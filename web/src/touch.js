// Fingers, as the mouse that the program knows.
//
// One finger is the left button, and a long press is a right click. Two fingers drag with the middle button and turn
// the wheel. While a piece is being aimed, one finger moves the pointer, and a tap on the piece clicks.

import { focusFieldAt } from "./keyboard.js";
import { LEFT, MIDDLE, NOTCH, RIGHT } from "./mouse.js";
import { drawFrame, sendEvent } from "./program.js";
import { Area, DENSITY, placeOf } from "./screen.js";

/** @typedef {import("./screen.js").Place} Place */
/**
 * @typedef {{kind: "undecided", start: Place, timer: number}
 *   | {kind: "drag" | "aim" | "done"}
 *   | {kind: "pinch", spread: number}} Gesture
 */

/** A finger that moves less than this is taken to stand still, and a tap this near to a piece is on it. */
const TAP_SLACK = 8 * DENSITY;
const AIM_SLACK = 28 * DENSITY;
const LONG_PRESS_MILLISECONDS = 500;
/** Close up, two notches double the size of a cell. */
const NOTCHES_PER_DOUBLING = 2;
/** Enough for the program to take in a click, and to give a text field the keyboard. */
const FRAMES_FOR_A_CLICK = 2;

export const aimingArea = new Area();
/** @type {Gesture} */
let gesture = { kind: "done" };
/** @type {Place} */
let pointer = [0, 0];

/** @type {(one: Place, other: Place) => number} */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @param {Place} place */
function moveTo(place) {
  pointer = place;
  sendEvent((exports) => exports.mouse_move(...place));
}

/** @type {(button: number) => void} */
const press = (button) => sendEvent((exports) => exports.mouse_down(...pointer, button));

/** @type {(button: number) => void} */
const release = (button) => sendEvent((exports) => exports.mouse_up(...pointer, button));

/**
 * @param {Place} place
 * @param {number} button
 */
function click(place, button) {
  moveTo(place);
  press(button);
  release(button);
}

/** @param {Place} place */
function tap(place) {
  if (!aimingArea.contains(place)) {
    click(place, LEFT);
    for (let frame = 0; frame < FRAMES_FOR_A_CLICK; frame++) drawFrame();
    focusFieldAt(place);
  } else if (distance(place, pointer) <= AIM_SLACK) {
    click(pointer, LEFT);
  } else {
    moveTo(place);
  }
}

/** @param {Gesture} next */
function changeGesture(next) {
  if (gesture.kind === "undecided") clearTimeout(gesture.timer);
  if (gesture.kind === "drag") release(LEFT);
  if (gesture.kind === "pinch") release(MIDDLE);
  gesture = next;
}

/**
 * The place between the first two fingers, and how far apart they are.
 * @param {TouchList} touches
 * @returns {{middle: Place, spread: number}}
 */
function pairOf(touches) {
  const [one, other] = [...touches].map(placeOf);
  return { middle: [(one[0] + other[0]) >> 1, (one[1] + other[1]) >> 1], spread: Math.max(1, distance(one, other)) };
}

/** @param {TouchEvent} event */
function onStart({ touches }) {
  if (touches.length === 1) {
    const start = placeOf(touches[0]);
    const longPress = () => {
      changeGesture({ kind: "done" });
      click(start, RIGHT);
    };
    changeGesture({ kind: "undecided", start, timer: setTimeout(longPress, LONG_PRESS_MILLISECONDS) });
  } else if (touches.length === 2) {
    const { middle, spread } = pairOf(touches);
    changeGesture({ kind: "pinch", spread });
    moveTo(middle);
    press(MIDDLE);
  }
}

/** @param {TouchEvent} event */
function onMove({ touches }) {
  const place = placeOf(touches[0]);
  if (gesture.kind === "undecided" && distance(place, gesture.start) > TAP_SLACK) {
    const isAiming = aimingArea.contains(gesture.start);
    moveTo(gesture.start);
    changeGesture({ kind: isAiming ? "aim" : "drag" });
    if (!isAiming) press(LEFT);
  }
  if (gesture.kind === "drag" || gesture.kind === "aim") {
    moveTo(place);
  } else if (gesture.kind === "pinch" && touches.length > 1) {
    const { middle, spread } = pairOf(touches);
    const steps = Math.round(Math.log2(spread / gesture.spread) * NOTCHES_PER_DOUBLING * NOTCH);
    moveTo(middle);
    if (steps !== 0) {
      gesture.spread = spread;
      sendEvent((exports) => exports.mouse_wheel(0, steps));
    }
  }
}

/** @param {TouchEvent} event */
function onEnd({ type }) {
  const tapped = gesture.kind === "undecided" && type === "touchend" ? gesture.start : undefined;
  changeGesture({ kind: "done" });
  if (tapped) tap(tapped);
}

export function listenToTouch() {
  const listeners = { touchstart: onStart, touchmove: onMove, touchend: onEnd, touchcancel: onEnd };
  for (const [name, listener] of Object.entries(listeners)) {
    const listen = (/** @type {Event} */ event) => {
      // The browser would also send mouse events.
      if (event.cancelable) event.preventDefault();
      listener(/** @type {TouchEvent} */ (event));
    };
    canvas.addEventListener(name, listen, { passive: false });
  }
}
