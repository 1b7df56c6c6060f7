// The size of the canvas, and places on it. The program counts in the canvas's pixels.

import { drawFrame, sendEvent } from "./program.js";

/** @typedef {[x: number, y: number]} Place */

/** miniquad reads the density once, so the canvas keeps it. */
export const DENSITY = devicePixelRatio;

/**
 * @param {{clientX: number, clientY: number}} event
 * @returns {Place}
 */
export function placeOf({ clientX, clientY }) {
  const { left, top } = canvas.getBoundingClientRect();
  return [Math.floor((clientX - left) * DENSITY), Math.floor((clientY - top) * DENSITY)];
}

/** A rectangle that the program names in each frame, or leaves out. */
export class Area {
  /** @type {number[]} */
  #edges = [];

  /** @param {string} text Left, top, right and bottom, or nothing. */
  set(text) {
    this.#edges = text ? text.split(" ").map(Number) : [];
  }

  /** @returns {boolean} */
  get exists() {
    return this.#edges.length > 0;
  }

  /**
   * @param {Place} place
   * @param {number} margin
   * @returns {boolean}
   */
  contains([x, y], margin = 0) {
    const [left, top, right, bottom] = this.#edges;
    return x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;
  }
}

/** Makes the canvas fill what an on-screen keyboard leaves of the window. */
export function followWindowSize() {
  const fit = () => {
    const isKeyboardOver = visualViewport && visualViewport.scale === 1 && visualViewport.height < innerHeight - 1;
    canvas.style.height = isKeyboardOver ? `${visualViewport?.height}px` : "";
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.max(1, Math.round(side * DENSITY)),
    );
    if (width === canvas.width && height === canvas.height) return;
    canvas.width = width;
    canvas.height = height;
    sendEvent((exports) => exports.resize(width, height));
    // A resized canvas is blank.
    drawFrame();
  };
  addEventListener("resize", fit);
  visualViewport?.addEventListener("resize", fit);
  fit();
}
