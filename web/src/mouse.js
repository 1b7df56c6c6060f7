// The mouse, a pen and the wheel.

import { sendEvent } from "./program.js";
import { placeOf } from "./screen.js";

/** miniquad's numbers for the left, the middle and the right button. */
export const LEFT = 0;
export const MIDDLE = 2;
export const RIGHT = 1;
/** What the program takes for one notch of the wheel. */
export const NOTCH = 120;

/**
 * A wheel reports whole notches of 100 or more pixels, or lines. A touchpad reports a few pixels at a time.
 * @param {number} delta
 * @param {WheelEvent} event
 * @returns {number}
 */
function wheelSteps(delta, event) {
  if (event.deltaMode !== WheelEvent.DOM_DELTA_PIXEL) return -Math.sign(delta) * NOTCH;
  if (Math.abs(delta) >= 100) return -Math.round(delta / NOTCH) * NOTCH;
  // With Ctrl it is a pinch on a touchpad.
  return Math.round(-delta * (event.ctrlKey ? 4 : 1));
}

export function listenToMouse() {
  const buttonOf = (/** @type {MouseEvent} */ event) => [LEFT, MIDDLE, RIGHT][event.button] ?? -1;
  canvas.addEventListener("mousedown", (event) => {
    // The middle button would start to scroll, and any would take the keyboard from the hidden field.
    event.preventDefault();
    if (!document.hasFocus() || document.activeElement?.id !== "field") canvas.focus();
    sendEvent((exports) => exports.mouse_down(...placeOf(event), buttonOf(event)));
  });
  // A drag goes on outside the canvas.
  addEventListener("mousemove", (event) => sendEvent((exports) => exports.mouse_move(...placeOf(event))));
  addEventListener("mouseup", (event) => sendEvent((exports) => exports.mouse_up(...placeOf(event), buttonOf(event))));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      // In a frame, the wheel scrolls the page around it until the user has clicked here.
      if (window !== top && !document.hasFocus()) return;
      event.preventDefault();
      sendEvent((exports) => exports.mouse_wheel(wheelSteps(event.deltaX, event), wheelSteps(event.deltaY, event)));
    },
    { passive: false },
  );
}
