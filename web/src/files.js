// The program's file system, which is in memory. Paths are absolute, and have no slash at the end.

/** Files below this folder are stored by the browser. */
export const DATA = "/data";
/** Copies of the latest downloads. It is the same as `platform::files::folders::downloads`. */
export const DOWNLOADS = `${DATA}/downloads`;
/** Copies of the folders that the user has added to the library. */
export const FOLDERS = `${DATA}/folders`;
/** The same as `platform::page::USER_FILES`. */
export const USER_FILES = "/files";

let nextInode = 1;

/** A file or a folder. */
export class FileNode {
  inode = nextInode++;
  /** It may be longer than the file, so that appending is quick. */
  buffer = new Uint8Array(0);
  length = 0;
  /** In milliseconds since 1970. */
  modified = Date.now();
  /** Whether the program has written to it since it was last downloaded. */
  isWritten = false;

  /**
   * @param {string} path
   * @param {boolean} isFolder
   */
  constructor(path, isFolder) {
    this.path = path;
    this.isFolder = isFolder;
  }

  /** @returns {Uint8Array<ArrayBuffer>} */
  get bytes() {
    return this.buffer.subarray(0, this.length);
  }

  /** @param {number} length */
  resize(length) {
    if (length > this.buffer.length) {
      const larger = new Uint8Array(Math.max(length, 2 * this.buffer.length));
      larger.set(this.bytes);
      this.buffer = larger;
    }
    this.buffer.fill(0, length, this.length);
    this.length = length;
  }
}

/**
 * @param {string} path
 * @returns {string}
 */
export function parentOf(path) {
  return path.slice(0, path.lastIndexOf("/"));
}

/**
 * @param {string} path
 * @returns {string}
 */
export function nameOf(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * A path without `.`, `..` and empty parts. The root is the empty string.
 * @param {string} path
 * @returns {string}
 */
export function normalized(path) {
  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  return parts.reduce((above, part) => (part === ".." ? parentOf(above) : `${above}/${part}`), "");
}

export class FileSystem {
  /** @type {Map<string, FileNode>} */
  nodes = new Map([["", new FileNode("", true)]]);
  /**
   * The paths that the program has locked.
   * @type {Set<string>}
   */
  locked = new Set();
  /**
   * Is told of a file that the program has written, made or removed.
   * @type {(path: string) => void}
   */
  onChange = () => {};
  /**
   * Is told of a file that the program has closed, or given its final name.
   * @type {(node: FileNode) => void}
   */
  onFinish = () => {};
  /** @type {() => void} */
  onLockChange = () => {};

  /** @param {string} path */
  makeFolders(path) {
    if (!this.nodes.has(path)) {
      this.makeFolders(parentOf(path));
      this.nodes.set(path, new FileNode(path, true));
    }
  }

  /**
   * Adds or replaces a file that comes from outside the program.
   * @param {string} path
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {number} modified
   */
  put(path, bytes, modified) {
    this.makeFolders(parentOf(path));
    this.nodes.set(path, Object.assign(new FileNode(path, false), { buffer: bytes, length: bytes.length, modified }));
  }

  /**
   * @param {FileNode} folder
   * @returns {FileNode[]}
   */
  childrenOf(folder) {
    return [...this.nodes.values()].filter((node) => node.path !== "" && parentOf(node.path) === folder.path);
  }

  /**
   * The files and folders at any depth in a folder.
   * @param {string} folder
   * @returns {FileNode[]}
   */
  below(folder) {
    return [...this.nodes.values()].filter((node) => node.path.startsWith(`${folder}/`));
  }

  /** @param {string} path */
  remove(path) {
    this.nodes.delete(path);
    this.onChange(path);
  }

  /** @param {FileNode} node */
  noteWrite(node) {
    node.modified = Date.now();
    node.isWritten = true;
    this.onChange(node.path);
  }
}
