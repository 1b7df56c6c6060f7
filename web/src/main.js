// Starts the page.

import { listenToPastes } from "./clipboard.js";
import { fetchProgram } from "./download.js";
import { DATA, FileSystem } from "./files.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToMouse } from "./mouse.js";
import { causeOf, report } from "./problems.js";
import { drawFrame, start } from "./program.js";
import { followWindowSize } from "./screen.js";
import { BrowserStorage } from "./storage.js";
import { topicHandlers } from "./topics.js";
import { listenToTouch } from "./touch.js";
import { UserFiles } from "./user-files.js";
import { wasi } from "./wasi.js";

const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));

async function main() {
  if (!document.createElement("canvas").getContext("webgl")) throw new Error("this browser has no WebGL");
  const files = new FileSystem();
  files.makeFolders(DATA);
  // A frame in someone else's page neither sees the user's files nor adds to them.
  const storage = window === top ? new BrowserStorage(files) : undefined;
  const showProgress = (/** @type {number} */ share) => {
    progress.value = share;
  };
  const [module] = await Promise.all([fetchProgram(showProgress), storage?.open()]);

  const { imports, openFiles } = wasi(files, [`HASHLAND_HOME=${DATA}`]);
  /** @type {(descriptor: number) => boolean} */
  const tryLock = (descriptor) => {
    const file = openFiles.get(descriptor);
    if (!file || files.locked.has(file.node.path) || storage?.isLockedElsewhere(file.node.path)) return false;
    // Only unsaved work is locked.
    if (!storage) report("In a frame, hashland stores nothing. Save what you want to keep before you leave.");
    file.holdsLock = true;
    files.locked.add(file.node.path);
    files.onLockChange();
    return true;
  };
  const userFiles = new UserFiles(files);
  await start(module, imports, topicHandlers(userFiles, tryLock));

  listenToKeyboard();
  listenToMouse();
  listenToTouch();
  listenToPastes((pasted) => userFiles.open(pasted));
  followWindowSize();
  addEventListener("hashchange", () => location.reload());
  canvas.addEventListener("webglcontextlost", () => report("The browser took the graphics away. Reload the page."));
  drawFrame();
  document.getElementById("loading")?.remove();
  if (window === top) canvas.focus();
}

main().catch((error) => {
  progress.remove();
  const advice = error instanceof WebAssembly.CompileError ? " It needs a browser with WebAssembly SIMD." : "";
  report(`Hashland cannot start: ${causeOf(error)}.${advice}`);
});
