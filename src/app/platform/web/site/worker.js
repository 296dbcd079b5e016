// The worker: it loads the program, draws its frames, and passes messages to and from the page.
import { Disk } from "./disk.js";
import {
  createContext,
  enableFloatTargets,
  hasTimers,
  selectFirstProvokingVertex,
} from "./graphics.js";
import { fetchPack } from "./pack.js";

let gl;
let program;
let disk;
/** What the program has last said of itself, for the page. */
let state = {};
let size;
let cancelToken;
let busy = true;
let failed = false;

function fail(text) {
  failed = true;
  postMessage({ type: "failure", text });
}

function showProgress(stage, fraction) {
  busy = true;
  postMessage({ type: "progress", title: "Quadrel", stage, fraction, cancellable: false });
}

function tellState() {
  if (!state.address) return;
  const { isWriting, hasFailed } = disk;
  const stored = !isWriting && (!state.needsCopy || (state.copyIsCurrent && !hasFailed));
  postMessage({ ...state, type: "state", isWriting, stored });
}

function tellProgram(message) {
  if (failed) return;
  const [previousState, wasWriting] = [state, disk.isWriting];
  program.ccall("receiveFromPage", null, ["string"], [JSON.stringify(message)]);
  disk.storeChanges(state.file);
  const files = disk.takeDownloads();
  if (files.length > 0) postMessage({ type: "download", files });
  if (state !== previousState || disk.isWriting !== wasWriting) tellState();
}

function onPost(message) {
  busy ||= message.type === "progress";
  if (message.type === "state") state = { ...state, ...message };
  else if (message.type === "failure") fail(message.text);
  else postMessage(message);
}

function takeCancellation() {
  try {
    if (cancelToken) {
      const request = new XMLHttpRequest();
      request.open("GET", cancelToken, false);
      request.send();
    }
    return false;
  } catch {
    cancelToken = undefined;
    return true;
  }
}

function drawFrame() {
  if (!gl.isContextLost()) {
    // Resizing clears the canvas, so it waits until there is a frame to show.
    const [width, height] = size.pixels;
    if (gl.canvas.width !== width || gl.canvas.height !== height)
      Object.assign(gl.canvas, { width, height });
    tellProgram({ type: "frame" });
    if (busy && !failed) postMessage({ type: "idle" });
    busy = false;
  }
  if (!failed) requestAnimationFrame(guarded(drawFrame));
}

function guarded(work) {
  return async (...values) => {
    try {
      await work(...values);
    } catch (error) {
      fail(error.message);
    }
  };
}

const handlers = {
  async load({ canvas }) {
    gl = createContext(canvas);
    showProgress("Loading", 0);
    const files = await fetchPack("quadrel.pack", (received, total) =>
      showProgress(`Loading, ${(received / 1e6).toFixed(1)} MB`, total ? received / total : 0),
    );
    const script = URL.createObjectURL(
      new Blob([files.get("quadrel.js")], { type: "text/javascript" }),
    );
    program = await (await import(script)).default({
      wasmBinary: files.get("quadrel.wasm"),
      locateFile: (name) => name,
      onPost,
      takeCancellation,
    });
    const settings = { majorVersion: 2, enableExtensionsByDefault: false };
    program.GL.makeContextCurrent(program.GL.registerContext(gl, settings));
    disk = new Disk(program.FS, (error) => {
      const text = `This browser will not keep your work through a reload: ${error?.message}`;
      if (error) tellProgram({ type: "notice", text });
      tellState();
    });
    for (const [path, bytes] of files)
      if (path.includes("/")) disk.writeFile(`/program/${path}`, bytes);

    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      tellProgram({ type: "lost" });
      showProgress("The browser has taken the graphics away. Your work is kept.", 0);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      hasTimers(gl);
      selectFirstProvokingVertex(gl);
      enableFloatTargets(gl);
      tellProgram({ type: "restored" });
    });
  },
  start({ records, ...message }) {
    for (const { path, bytes, time } of records) disk.writeFile(path, bytes, time);
    tellProgram(message);
    showProgress("Preparing the graphics", 1);
    requestAnimationFrame(guarded(drawFrame));
  },
  resize(message) {
    size = message;
    tellProgram({ ...message, hasTimers: hasTimers(gl) });
  },
  cancelToken({ url }) {
    cancelToken = url;
  },
  files({ files }) {
    let paths = [];
    try {
      paths = disk.importFiles(files);
    } catch (error) {
      tellProgram({ type: "notice", text: `Those files cannot be read: ${error.message}` });
    }
    tellProgram({ type: "chosen", paths });
  },
};

// Messages are handled in order, even where one has to wait.
let handled = Promise.resolve();
addEventListener("message", ({ data }) => {
  handled = handled.then(guarded(() => failed || (handlers[data.type] ?? tellProgram)(data)));
});
