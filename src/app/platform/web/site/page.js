// The page: it shows what the worker says, and sends it the user's input.
import { download, offerChooser, watchFiles } from "./files.js";
import { watchKeys } from "./keys.js";
import { watchPointer } from "./pointer.js";
import { Tab } from "./tab.js";

/** The fewest units that the panels fit in. A smaller screen shows them smaller. */
const LEAST_UNITS = [640, 480];

const element = (id) => document.getElementById(id);
const canvas = element("canvas");
const worker = new Worker("worker.js", { type: "module" });
const send = (message) => worker.postMessage(message);
const tab = new Tab();
let unitsPerPoint = 1;
let workIsStored = true;
let cancelToken;

function fail(text) {
  document.body.dataset.state = "failed";
  element("progress").hidden = true;
  element("failure").hidden = false;
  element("failure-text").textContent = text;
}

/** A busy worker reads no messages, but it can still notice that a blob has gone. */
function cancelWork() {
  URL.revokeObjectURL(cancelToken);
  cancelToken = URL.createObjectURL(new Blob());
  send({ type: "cancelToken", url: cancelToken });
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Browsers keep the clipboard from plain HTTP sites.
    element("copier-text").value = text;
    element("copier").showModal();
    element("copier-text").select();
  }
}

function resize() {
  const points = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(side, 1));
  unitsPerPoint = Math.max(1, ...points.map((side, axis) => LEAST_UNITS[axis] / side));
  const scaled = (factor) => points.map((side) => Math.round(side * factor));
  send({ type: "resize", units: scaled(unitsPerPoint), pixels: scaled(devicePixelRatio) });
}

function watchPixelRatio() {
  const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  query.addEventListener("change", watchPixelRatio, { once: true });
  resize();
}

const handlers = {
  progress({ title, stage, fraction, cancellable = true }) {
    element("progress").hidden = false;
    element("progress-title").textContent = title;
    element("progress-stage").textContent = stage;
    element("progress-bar").value = fraction;
    element("progress-cancel").hidden = !cancellable;
  },
  idle() {
    element("progress").hidden = true;
    document.body.dataset.state = "running";
  },

  state(state) {
    document.title = state.title ?? document.title;
    workIsStored = state.stored;
    document.body.dataset.stored = state.stored;
    document.body.dataset.question = state.question;
    tab.update(state);
    offerChooser(state.request);
  },
  widgetReport({ text }) {
    document.body.dataset.widgetReport = text;
  },
  download: ({ files }) => download(files),
  copy: ({ text }) => copy(text),
  failure: ({ text }) => fail(text),
};

async function start() {
  worker.onmessage = ({ data }) => handlers[data.type](data);
  worker.onerror = ({ message }) => fail(message ?? "The site's files could not be loaded.");
  const offscreen = canvas.transferControlToOffscreen();
  worker.postMessage({ type: "load", canvas: offscreen }, [offscreen]);

  cancelWork();
  element("progress-cancel").onclick = cancelWork;
  new ResizeObserver(resize).observe(canvas);
  watchPixelRatio();
  watchPointer(canvas, send, () => unitsPerPoint);
  watchFiles(send);
  await watchKeys(send, (event) => {
    const cancels = event.key === "Escape" && !element("progress").hidden;
    if (cancels) cancelWork();
    return cancels || document.querySelector("dialog[open]") !== null;
  });
  document.addEventListener("visibilitychange", () => send({ type: "keep" }));
  // Tests dispatch this event, to find a widget by its label.
  addEventListener("requestwidgetreport", () => send({ type: "requestWidgetReport" }));
  addEventListener("beforeunload", (event) => {
    send({ type: "keep" });
    if (!workIsStored) event.preventDefault();
  });
  const startupState = await tab.readStartupState();
  const buffers = startupState.records.map(({ bytes }) => bytes.buffer);
  worker.postMessage({ type: "start", ...startupState }, buffers);
}

start();
