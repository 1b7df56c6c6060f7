// The box that reports what the program itself cannot.

const box = /** @type {HTMLElement} */ (document.getElementById("problem"));

document.getElementById("problem-close")?.addEventListener("click", () => {
  box.hidden = true;
});

/** @param {string} text */
export function report(text) {
  /** @type {HTMLElement} */ (document.getElementById("problem-text")).textContent = text;
  box.hidden = false;
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function causeOf(error) {
  return error instanceof Error ? error.message || error.name : String(error);
}
