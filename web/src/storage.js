// Keeps the files below `DATA` in the browser's IndexedDB, and the same in all tabs.

import { DATA, DOWNLOADS, FOLDERS, nameOf } from "./files.js";
import { causeOf, report } from "./problems.js";

/** Users' data is stored under these names, so they never change. */
const DATABASE = "hashland";
const STORE = "files";

/** A write waits this many milliseconds for further changes, and one more for so many bytes of the last write. */
const WRITE_DELAY = 50;
const BYTES_PER_MILLISECOND = 5000;
/** How many milliseconds a new tab waits for the others to say what they have locked. */
const ANSWER_TIME = 150;

/** @typedef {{bytes: Uint8Array<ArrayBuffer>, modified: number}} StoredFile */
/** @typedef {[path: string, file: StoredFile | undefined]} Change */
/** @typedef {{tab: number, locked?: string[], isNew?: boolean, changes?: Change[]}} TabMessage */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class BrowserStorage {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {Set<string>} */
  #changed = new Set();
  #writesUnderWay = 0;
  #lastWriteBytes = 0;
  #isFailing = false;
  /** @type {number | undefined} */
  #timer;
  #tab = Math.random();
  #otherTabs = new BroadcastChannel(DATABASE);
  /** @type {Map<number, string[]>} */
  #locksOfOtherTabs = new Map();

  /** @param {import("./files.js").FileSystem} files */
  constructor(files) {
    this.files = files;
  }

  /** Reads the stored files, and stores changes from then on. */
  async open() {
    this.#otherTabs.onmessage = ({ data }) => this.#hear(data);
    this.#tellOtherTabs({ isNew: true });
    const answered = new Promise((resolve) => setTimeout(resolve, ANSWER_TIME));
    try {
      const opening = indexedDB.open(DATABASE, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
      const database = await resultOf(opening);
      const store = database.transaction(STORE).objectStore(STORE);
      const [paths, stored] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
      for (const [index, path] of paths.entries()) this.#apply([String(path), stored[index]]);
      this.#database = database;
    } catch (error) {
      report(
        `This browser refuses to store anything (${causeOf(error)}). ` +
          "Settings, games and unsaved work will be lost when you leave. Save what you want to keep.",
      );
    }
    this.files.onChange = (path) => this.#noteChange(path);
    this.files.onLockChange = () => this.#tellOtherTabs({ locked: [...this.files.locked] });
    addEventListener("pageshow", this.files.onLockChange);
    addEventListener("pagehide", () => {
      this.#write();
      this.#tellOtherTabs({ locked: [] });
    });
    addEventListener("beforeunload", (event) => {
      this.#write();
      if (this.#hasWorkAtRisk()) event.preventDefault();
    });
    await answered;
  }

  /**
   * @param {string} path
   * @returns {boolean}
   */
  isLockedElsewhere(path) {
    return [...this.#locksOfOtherTabs.values()].some((locked) => locked.includes(path));
  }

  /**
   * Only unsaved work is locked.
   * @returns {boolean}
   */
  #hasWorkAtRisk() {
    return this.files.locked.size > 0 && (!this.#database || this.#isFailing || this.#writesUnderWay > 0);
  }

  /** @param {Omit<TabMessage, "tab">} message */
  #tellOtherTabs(message) {
    this.#otherTabs.postMessage({ tab: this.#tab, ...message });
  }

  /** @param {TabMessage} message */
  #hear({ tab, locked, isNew, changes = [] }) {
    if (locked) this.#locksOfOtherTabs.set(tab, locked);
    if (isNew) this.#tellOtherTabs({ locked: [...this.files.locked] });
    for (const change of changes) if (!this.#changed.has(change[0])) this.#apply(change);
  }

  /** @param {Change} change */
  #apply([path, file]) {
    if (file) this.files.put(path, file.bytes, file.modified);
    else this.files.nodes.delete(path);
  }

  /** @param {string} path */
  #noteChange(path) {
    // A hidden file is one that is still being written.
    if (!path.startsWith(`${DATA}/`) || nameOf(path).startsWith(".")) return;
    this.#changed.add(path);
    this.#timer ??= setTimeout(() => this.#write(), WRITE_DELAY + this.#lastWriteBytes / BYTES_PER_MILLISECOND);
  }

  /** Stores all changes, or none of them. */
  #write() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#database || this.#changed.size === 0) return;
    /** @type {Change[]} */
    const changes = [...this.#changed].map((path) => {
      const node = this.files.nodes.get(path);
      return [path, node && { bytes: node.bytes.slice(), modified: node.modified }];
    });
    this.#changed.clear();
    this.#lastWriteBytes = changes.reduce((total, [, file]) => total + (file?.bytes.length ?? 0), 0);
    this.#writesUnderWay++;
    try {
      const transaction = this.#database.transaction(STORE, "readwrite");
      const store = transaction.objectStore(STORE);
      for (const [path, file] of changes) {
        if (file) store.put(file, path);
        else store.delete(path);
      }
      transaction.oncomplete = () => {
        this.#writesUnderWay--;
        this.#isFailing = false;
        this.#tellOtherTabs({ changes });
      };
      transaction.onabort = () => this.#fail(changes, transaction.error);
      transaction.commit();
    } catch (error) {
      this.#fail(changes, error);
    }
  }

  /**
   * The changes are tried again with the next one, except copies of the user's files, which could keep work out.
   * @param {Change[]} changes
   * @param {unknown} error
   */
  #fail(changes, error) {
    this.#writesUnderWay--;
    for (const [path, file] of changes) {
      const isCopy = file && [DOWNLOADS, FOLDERS].some((folder) => path.startsWith(`${folder}/`));
      if (!isCopy) this.#changed.add(path);
    }
    if (!this.#isFailing) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      report(
        `${isFull ? "This browser's storage is full" : `This browser's storage failed (${causeOf(error)})`}. ` +
          "New work will be lost when you leave. Save what you want to keep, or delete recorded games to make room.",
      );
    }
    this.#isFailing = true;
  }
}
