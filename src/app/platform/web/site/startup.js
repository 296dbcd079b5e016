// Loads the page's modules if the browser can run them, and otherwise says what it lacks. This is a
// classic script in ES2015 syntax, so that browsers which cannot parse the modules still run it.

function supportsModuleWorkers() {
  // Only a browser that supports `type` reads it, and the exception keeps a worker from starting.
  const optionWasRead = new Error();
  const options = Object.defineProperty({}, "type", {
    get() {
      throw optionWasRead;
    },
  });
  try {
    new Worker("data:,", options).terminate();
  } catch (error) {
    return error === optionWasRead;
  }
  return false;
}

/** Safari 16.4 has only 2D on an OffscreenCanvas. A browser with WebGL turned off is not old. */
function supportsOffscreenWebGl() {
  const hasWebGl = (canvas) => Boolean(canvas.getContext("webgl2"));
  try {
    return hasWebGl(new OffscreenCanvas(1, 1)) || !hasWebGl(document.createElement("canvas"));
  } catch (_error) {
    return false;
  }
}

function listMissingFeatures() {
  return [
    ["WebGL 2 on an OffscreenCanvas", supportsOffscreenWebGl()],
    ["module workers", supportsModuleWorkers()],
    ["compression streams", "DecompressionStream" in window],
    ["WebAssembly exceptions", "WebAssembly" in window && "Tag" in WebAssembly],
  ]
    .filter((feature) => !feature[1])
    .map((feature) => feature[0]);
}

const missingFeatures = listMissingFeatures();
if (missingFeatures.length === 0) {
  const script = Object.assign(document.createElement("script"), { type: "module" });
  script.src = "page.js";
  document.head.appendChild(script);
} else {
  document.body.dataset.state = "failed";
  document.getElementById("progress").hidden = true;
  document.getElementById("failure").hidden = false;
  document.getElementById("failure-text").textContent =
    `This browser lacks ${missingFeatures.join(" and ")}. ` +
    "Quadrel needs Chrome or Edge 95, Firefox 114, Safari 17, or a later version.";
}
