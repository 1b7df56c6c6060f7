// Files that come from the user, by a picker, a drop or a paste, and files that go to them as downloads.

import { DOWNLOADS, FOLDERS, nameOf, normalized, parentOf, USER_FILES } from "./files.js";
import { causeOf, report } from "./problems.js";
import { post, requestFrame } from "./program.js";

/** The most bytes of the files that are opened at once, and of a folder, which the browser has to store. */
const MAX_OPENED_BYTES = 512 << 20;
const MAX_FOLDER_BYTES = 64 << 20;
/** The browser stores a copy of so many of the latest downloads, if they are no larger than this. */
const KEPT_DOWNLOADS = 10;
const MAX_KEPT_BYTES = 32 << 20;

/** How many milliseconds the browser gets to start a download. */
const DOWNLOAD_TIME = 60_000;

export class UserFiles {
  /** @param {import("./files.js").FileSystem} files */
  constructor(files) {
    this.files = files;
    files.makeFolders(USER_FILES);
    files.onFinish = (node) => {
      if (node.isWritten && parentOf(node.path) === USER_FILES && !nameOf(node.path).startsWith(".")) {
        download(node);
        this.#keepCopy(node);
      }
    };
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.open([...(event.dataTransfer?.files ?? [])]);
    });
  }

  /**
   * A page is not told if the user cancels a download, or if the browser blocks it.
   * @param {import("./files.js").FileNode} node
   */
  #keepCopy(node) {
    if (node.length > MAX_KEPT_BYTES) return;
    const path = `${DOWNLOADS}/${nameOf(node.path)}`;
    this.files.put(path, node.bytes.slice(), Date.now());
    this.files.onChange(path);
    const latestFirst = this.files.below(DOWNLOADS).sort((one, other) => other.modified - one.modified);
    for (const old of latestFirst.slice(KEPT_DOWNLOADS)) this.files.remove(old.path);
  }

  /**
   * Deletes the copy of a folder that was picked.
   * @param {string} path
   */
  forgetFolder(path) {
    if (parentOf(path) !== FOLDERS) return;
    for (const node of this.files.below(path)) this.files.remove(node.path);
  }

  /**
   * Has the program open one of some files. The others may be its rule tables.
   * @param {File[]} chosen
   */
  async open(chosen) {
    const path = await this.#addFiles(chosen);
    if (path) post("dropped", path);
    requestFrame();
  }

  /**
   * Shows the browser's picker.
   * @param {boolean} wantsFolder
   * @returns {Promise<string>} The path of the copy, or nothing.
   */
  async pick(wantsFolder) {
    const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    picker.webkitdirectory = wantsFolder;
    try {
      await new Promise((resolve) => {
        picker.onchange = resolve;
        picker.oncancel = resolve;
        picker.showPicker();
      });
    } catch (error) {
      report(`The browser did not show its file picker (${causeOf(error)}). Try again, or drop the file here.`);
    }
    const chosen = [...(picker.files ?? [])];
    return wantsFolder ? this.#addFolder(chosen) : this.#addFiles(chosen);
  }

  /**
   * @param {File[]} chosen
   * @returns {Promise<string>}
   */
  async #addFiles(chosen) {
    const paths = await this.#copy(chosen, USER_FILES, MAX_OPENED_BYTES);
    return paths.find((path) => !/\.rule$/i.test(path)) ?? paths[0] ?? "";
  }

  /**
   * @param {File[]} chosen
   * @returns {Promise<string>}
   */
  async #addFolder(chosen) {
    const paths = new Set(await this.#copy(chosen, FOLDERS, MAX_FOLDER_BYTES));
    if (paths.size === 0) return "";
    const folder = `${FOLDERS}/${chosen[0].webkitRelativePath.split("/")[0]}`;
    // The folder takes the place of any earlier one of its name.
    for (const node of this.files.below(folder))
      if (!node.isFolder && !paths.has(node.path)) this.files.remove(node.path);
    for (const path of paths) this.files.onChange(path);
    return folder;
  }

  /**
   * @param {File[]} chosen
   * @param {string} folder
   * @param {number} maxBytes
   * @returns {Promise<string[]>} The paths of the copies. There are none if any file could not be read.
   */
  async #copy(chosen, folder, maxBytes) {
    try {
      if (chosen.reduce((total, file) => total + file.size, 0) > maxBytes) {
        throw new Error(`a page takes at most ${maxBytes >> 20} MiB at once`);
      }
      const contents = await Promise.all(chosen.map((file) => file.arrayBuffer()));
      return chosen.map((file, index) => {
        const path = folder + normalized(file.webkitRelativePath || file.name);
        this.files.put(path, new Uint8Array(contents[index]), Date.now());
        return path;
      });
    } catch (error) {
      report(`Cannot open ${chosen[0].name}: ${causeOf(error)}`);
      return [];
    }
  }
}

/** @param {import("./files.js").FileNode} node */
function download(node) {
  node.isWritten = false;
  const href = URL.createObjectURL(new Blob([node.bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: nameOf(node.path) }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}
