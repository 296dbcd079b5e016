// A WebGL 2 context that keeps the promises of OpenGL which the program counts on.

/** WebGL's own `finish` need not wait, so the benchmark would time nothing. Reading a pixel does. */
function makeFinishWait(gl) {
  gl.finish = () => {
    const targets = [gl.DRAW_FRAMEBUFFER, gl.READ_FRAMEBUFFER];
    const bound = [gl.DRAW_FRAMEBUFFER_BINDING, gl.READ_FRAMEBUFFER_BINDING].map((name) =>
      gl.getParameter(name),
    );
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    for (const [index, target] of targets.entries()) gl.bindFramebuffer(target, bound[index]);
  };
}

/** Each `getError` waits for another process. Only an allocation can fail in a right program. */
function askForErrorsAfterAllocating(gl) {
  const getError = gl.getError.bind(gl);
  let allocated = false;
  for (const name of ["texImage2D", "texImage3D", "renderbufferStorageMultisample"]) {
    const allocate = gl[name].bind(gl);
    gl[name] = (...values) => {
      allocated = true;
      allocate(...values);
    };
  }
  gl.getError = () => {
    const error = allocated ? getError() : gl.NO_ERROR;
    allocated = error !== gl.NO_ERROR;
    return error;
  };
}

/** Some browsers give "WebKit WebGL" as the renderer, whatever it is. */
function nameTheRenderer(gl) {
  const getParameter = gl.getParameter.bind(gl);
  if (getParameter(gl.RENDERER) !== "WebKit WebGL") return;
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const renderer = getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getParameter = (name) => (name === gl.RENDERER ? renderer : getParameter(name));
}

/**
 * ANGLE on Metal and Direct3D rewrites index buffers for every draw with `flat` varyings, unless the
 * first vertex provides them. Each of the program's is equal at all vertices of a triangle. A
 * restored context needs this again.
 */
export function selectFirstProvokingVertex(gl) {
  const extension = gl.getExtension("WEBGL_provoking_vertex");
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
}

/** Turns on drawing into half floats, if the driver can. A restored context needs this again. */
export function enableFloatTargets(gl) {
  gl.getExtension("EXT_color_buffer_float");
  gl.getExtension("EXT_color_buffer_half_float");
}

export function createContext(canvas) {
  const gl = canvas.getContext("webgl2", {
    alpha: false,
    antialias: false,
    powerPreference: "high-performance",
  });
  if (!gl)
    throw new Error(
      "It needs WebGL 2, which this browser does not offer. Turning on graphics acceleration in " +
        "the browser's settings may help.",
    );
  makeFinishWait(gl);
  askForErrorsAfterAllocating(gl);
  nameTheRenderer(gl);
  selectFirstProvokingVertex(gl);
  enableFloatTargets(gl);
  return gl;
}

/** This also turns them on, which a restored context needs again. */
export function hasTimers(gl) {
  return gl.getExtension("EXT_disjoint_timer_query_webgl2") !== null;
}
