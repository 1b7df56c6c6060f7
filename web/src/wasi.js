// The system calls of WASI preview 1 that the program uses: clocks, random numbers, and the files of files.js.
// The layouts and the numbers are those of its specification.

import { FileNode, nameOf, normalized, parentOf } from "./files.js";

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;
const EXISTS = 20;
const INVALID = 28;
const IS_FOLDER = 31;
const NOT_FOUND = 44;
const NO_SPACE = 51;
export const NOT_IMPLEMENTED = 52;
const NOT_FOLDER = 54;

const OPEN_CREATE = 1;
const OPEN_FOLDER = 2;
const OPEN_EXCLUSIVE = 4;
const OPEN_TRUNCATE = 8;
const APPEND = 1;

const STANDARD_ERROR = 2;
/** The descriptor of the root folder, which is open from the start. */
const ROOT = 3;
const MAX_RANDOM_BYTES = 65536;
/** Rust's `Instant` cannot go below zero, so the clock begins a day after that. */
const MONOTONIC_START_MS = 86_400_000;

/**
 * @typedef {object} OpenFile
 * @property {FileNode} node
 * @property {number} position
 * @property {boolean} appends
 * @property {boolean} [holdsLock]
 * @property {FileNode[]} [listing] A folder's entries, as they were when it began to be read.
 */

/** @returns {DataView} */
const view = () => new DataView(wasm_memory.buffer);

/**
 * Some of the program's memory. An address past 2 GiB arrives as a negative number.
 * @param {number} address
 * @param {number} length
 * @returns {Uint8Array<ArrayBuffer>}
 */
export const bytesAt = (address, length) => new Uint8Array(wasm_memory.buffer, address >>> 0, length >>> 0);

/** @type {(address: number, length: number) => string} */
export const textAt = (address, length) => new TextDecoder().decode(bytesAt(address, length));

/** @type {(address: number, value: number) => void} */
const put32 = (address, value) => view().setUint32(address >>> 0, value, true);

/** @type {(address: number, value: number) => void} */
const put64 = (address, value) => view().setBigUint64(address >>> 0, BigInt(Math.round(value)), true);

/** @type {(node: FileNode) => number} */
const fileType = (node) => (node.isFolder ? 3 : 4);

/**
 * The buffers of a list of addresses and lengths.
 * @param {number} list
 * @param {number} count
 * @returns {Uint8Array[]}
 */
function buffersAt(list, count) {
  const word = (/** @type {number} */ index) => view().getUint32((list >>> 0) + 4 * index, true);
  return Array.from({ length: count }, (_, index) => bytesAt(word(2 * index), word(2 * index + 1)));
}

/**
 * @param {FileNode | undefined} node
 * @param {number} address
 * @returns {number}
 */
function putMetadata(node, address) {
  if (!node) return NOT_FOUND;
  const modified = node.modified * 1e6;
  for (const [index, value] of [
    0,
    node.inode,
    fileType(node),
    1,
    node.length,
    modified,
    modified,
    modified,
  ].entries()) {
    put64(address + 8 * index, value);
  }
  return SUCCESS;
}

/**
 * @param {import("./files.js").FileSystem} files
 * @param {string[]} environment Each is `NAME=VALUE`.
 * @returns {{imports: WebAssembly.ModuleImports, openFiles: Map<number, OpenFile>}}
 */
export function wasi(files, environment) {
  /** @type {Map<number, OpenFile>} */
  const openFiles = new Map([
    [ROOT, { node: /** @type {FileNode} */ (files.nodes.get("")), position: 0, appends: false }],
  ]);
  let nextDescriptor = ROOT + 1;
  const variables = environment.map((variable) => new TextEncoder().encode(`${variable}\0`));

  /** @type {(folder: number, address: number, length: number) => string} */
  const pathAt = (folder, address, length) =>
    normalized(`${openFiles.get(folder)?.node.path}/${textAt(address, length)}`);

  /**
   * A call whose first argument is a descriptor.
   * @template {unknown[]} Rest
   * @param {(file: OpenFile, ...rest: Rest) => number} call
   * @returns {(descriptor: number, ...rest: Rest) => number}
   */
  const onFile =
    (call) =>
    (descriptor, ...rest) => {
      const file = openFiles.get(descriptor);
      try {
        return file ? call(file, ...rest) : BAD_DESCRIPTOR;
      } catch (error) {
        if (error instanceof RangeError) return NO_SPACE;
        throw error;
      }
    };

  const write = onFile(
    (file, /** @type {number} */ list, /** @type {number} */ count, /** @type {number} */ result) => {
      const start = file.appends ? file.node.length : file.position;
      file.position = start;
      for (const buffer of buffersAt(list, count)) {
        file.node.resize(Math.max(file.node.length, file.position + buffer.length));
        file.node.buffer.set(buffer, file.position);
        file.position += buffer.length;
      }
      files.noteWrite(file.node);
      put32(result, file.position - start);
      return SUCCESS;
    },
  );

  /** @type {Record<string, (...values: number[]) => number>} */
  const imports = {
    args_sizes_get(count, size) {
      put32(count, 0);
      put32(size, 0);
      return SUCCESS;
    },
    args_get: () => SUCCESS,
    environ_sizes_get(count, size) {
      put32(count, variables.length);
      put32(
        size,
        variables.reduce((total, variable) => total + variable.length, 0),
      );
      return SUCCESS;
    },
    environ_get(list, start) {
      let address = start;
      for (const [index, variable] of variables.entries()) {
        put32(list + 4 * index, address);
        bytesAt(address, variable.length).set(variable);
        address += variable.length;
      }
      return SUCCESS;
    },
    clock_time_get(clock, _precision, result) {
      put64(result, 1e6 * (clock === 0 ? Date.now() : MONOTONIC_START_MS + performance.now()));
      return SUCCESS;
    },
    random_get(address, length) {
      for (let done = 0; done < length; done += MAX_RANDOM_BYTES) {
        crypto.getRandomValues(bytesAt(address + done, Math.min(MAX_RANDOM_BYTES, length - done)));
      }
      return SUCCESS;
    },
    sched_yield: () => SUCCESS,
    proc_exit(status) {
      throw new Error(`it ended with status ${status}`);
    },

    fd_prestat_get(descriptor, result) {
      if (descriptor !== ROOT) return BAD_DESCRIPTOR;
      put32(result, 0);
      put32(result + 4, "/".length);
      return SUCCESS;
    },
    fd_prestat_dir_name(_descriptor, address) {
      bytesAt(address, 1).set(new TextEncoder().encode("/"));
      return SUCCESS;
    },
    fd_fdstat_get: onFile((file, result) => {
      // Every right is granted.
      bytesAt(result, 24)
        .fill(255)
        .set([fileType(file.node), 0, Number(file.appends), 0]);
      return SUCCESS;
    }),
    fd_filestat_get: onFile((file, result) => putMetadata(file.node, result)),
    fd_filestat_set_size: onFile((file, length) => {
      file.node.resize(Number(length));
      files.noteWrite(file.node);
      return SUCCESS;
    }),
    fd_sync: onFile(() => SUCCESS),
    fd_datasync: onFile(() => SUCCESS),
    fd_tell: onFile((file, result) => {
      put64(result, file.position);
      return SUCCESS;
    }),
    fd_seek: onFile((file, offset, whence, result) => {
      const position = [0, file.position, file.node.length][whence] + Number(offset);
      if (position < 0) return INVALID;
      file.position = position;
      put64(result, position);
      return SUCCESS;
    }),
    fd_read: onFile((file, list, count, result) => {
      if (file.node.isFolder) return IS_FOLDER;
      const start = file.position;
      for (const buffer of buffersAt(list, count)) {
        const bytes = file.node.bytes.subarray(file.position, file.position + buffer.length);
        buffer.set(bytes);
        file.position += bytes.length;
      }
      put32(result, file.position - start);
      return SUCCESS;
    }),
    fd_write(descriptor, list, count, result) {
      if (descriptor > STANDARD_ERROR) return write(descriptor, list, count, result);
      const buffers = buffersAt(list, count);
      console.error(...buffers.map((buffer) => new TextDecoder().decode(buffer)));
      put32(
        result,
        buffers.reduce((total, buffer) => total + buffer.length, 0),
      );
      return SUCCESS;
    },
    fd_readdir: onFile((file, address, room, cookie, result) => {
      if (Number(cookie) === 0 || !file.listing) file.listing = files.childrenOf(file.node);
      let used = 0;
      for (let index = Number(cookie); index < file.listing.length && used < room; index++) {
        const node = file.listing[index];
        const name = new TextEncoder().encode(nameOf(node.path));
        const entry = new Uint8Array(24 + name.length);
        new Uint32Array(entry.buffer, 0, 6).set([index + 1, 0, node.inode, 0, name.length, fileType(node)]);
        entry.set(name, 24);
        // A full buffer tells the caller that there is more.
        const fitting = entry.subarray(0, room - used);
        bytesAt(address + used, fitting.length).set(fitting);
        used += fitting.length;
      }
      put32(result, used);
      return SUCCESS;
    }),
    fd_close(descriptor) {
      const file = openFiles.get(descriptor);
      if (!file) return BAD_DESCRIPTOR;
      openFiles.delete(descriptor);
      if (file.holdsLock) {
        files.locked.delete(file.node.path);
        files.onLockChange();
      }
      files.onFinish(file.node);
      return SUCCESS;
    },

    path_open(folder, _lookup, address, length, flags, _rights, _inheritedRights, fileFlags, result) {
      const path = pathAt(folder, address, length);
      let node = files.nodes.get(path);
      if (node && flags & OPEN_EXCLUSIVE) return EXISTS;
      if (node?.isFolder && flags & (OPEN_CREATE | OPEN_TRUNCATE)) return IS_FOLDER;
      if (node && !node.isFolder && flags & OPEN_FOLDER) return NOT_FOLDER;
      if (!node) {
        if (!(flags & OPEN_CREATE) || !files.nodes.get(parentOf(path))?.isFolder) return NOT_FOUND;
        node = new FileNode(path, false);
        files.nodes.set(path, node);
        files.noteWrite(node);
      } else if (flags & OPEN_TRUNCATE) {
        node.resize(0);
        files.noteWrite(node);
      }
      openFiles.set(nextDescriptor, { node, position: 0, appends: Boolean(fileFlags & APPEND) });
      put32(result, nextDescriptor++);
      return SUCCESS;
    },
    path_filestat_get: (folder, _lookup, address, length, result) =>
      putMetadata(files.nodes.get(pathAt(folder, address, length)), result),
    // There are no symbolic links.
    path_readlink: (folder, address, length) =>
      files.nodes.has(pathAt(folder, address, length)) ? INVALID : NOT_FOUND,
    path_create_directory(folder, address, length) {
      const path = pathAt(folder, address, length);
      if (files.nodes.has(path)) return EXISTS;
      if (!files.nodes.get(parentOf(path))?.isFolder) return NOT_FOUND;
      files.makeFolders(path);
      return SUCCESS;
    },
    path_unlink_file(folder, address, length) {
      const path = pathAt(folder, address, length);
      if (files.nodes.get(path)?.isFolder) return IS_FOLDER;
      if (!files.nodes.has(path)) return NOT_FOUND;
      files.remove(path);
      return SUCCESS;
    },
    path_rename(folder, address, length, newFolder, newAddress, newLength) {
      const node = files.nodes.get(pathAt(folder, address, length));
      const newPath = pathAt(newFolder, newAddress, newLength);
      if (!node || !files.nodes.get(parentOf(newPath))?.isFolder) return NOT_FOUND;
      if (node.isFolder || files.nodes.get(newPath)?.isFolder) return IS_FOLDER;
      files.remove(node.path);
      node.path = newPath;
      files.nodes.set(newPath, node);
      files.onChange(newPath);
      files.onFinish(node);
      return SUCCESS;
    },
  };
  return { imports, openFiles };
}
