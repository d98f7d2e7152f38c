// Draws a frame with the shader that was generated from the weights.
"use strict";

class GpuPainter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   * @param {Engine} engine
   */
  constructor(canvas, gl, engine) {
    this.name = "WebGL2";
    this.canvas = canvas;
    this.gl = gl;
    this.engine = engine;
    this.shader = engine.runtime.get("shader", "page_shader", engine.runtime.cartridge);
    this.longestSide = Math.min(gl.getParameter(gl.MAX_TEXTURE_SIZE), gl.getParameter(gl.MAX_RENDERBUFFER_SIZE));
    /** @type {WebGLProgram | null} Null while it compiles, and while the context is lost. */
    this.program = null;
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // Otherwise it is never restored.
      this.program = null;
    });
    canvas.addEventListener("webglcontextrestored", () => this.compile());
    this.compile();
  }

  /**
   * Null where WebGL2 is missing, and for a picture that a shader cannot draw.
   * @param {HTMLCanvasElement} canvas
   * @param {Engine} engine
   */
  static open(canvas, engine) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true });
    try {
      return gl && new GpuPainter(canvas, gl, engine);
    } catch (error) {
      console.info(`There is no shader: ${/** @type {Error} */ (error).message}`);
      return null;
    }
  }

  get ready() {
    return this.program !== null && !this.gl.isContextLost();
  }

  /**
   * Waits without blocking the page.
   * @param {() => boolean} isDone
   */
  async until(isDone) {
    while (!this.gl.isContextLost() && !isDone()) await new Promise((resume) => setTimeout(resume, 1));
  }

  async compile() {
    const { gl, shader } = this;
    const program = gl.createProgram();
    if (!program) return;
    [shader.vertex, shader.fragment].forEach((source, i) => {
      const stage = gl.createShader(i === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
      if (!stage) return;
      gl.shaderSource(stage, source);
      gl.compileShader(stage);
      gl.attachShader(program, stage);
    });
    gl.linkProgram(program);
    const parallel = gl.getExtension("KHR_parallel_shader_compile");
    await this.until(() => !parallel || gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR));
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      console.warn(`The shader did not compile, so a worker draws. ${gl.getProgramInfoLog(program)}`);
      return;
    }
    gl.useProgram(program);
    gl.disable(gl.DITHER);
    for (const unit of [gl.TEXTURE0, gl.TEXTURE1]) {
      gl.activeTexture(unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    }
    this.program = program;
  }

  /**
   * @param {string} name
   * @param {number[]} parameters
   */
  floats(name, ...parameters) {
    const { runtime } = this.engine;
    const { address, count } = runtime.get("array", name, ...parameters);
    return new Float32Array(runtime.bytes(address, 4 * count));
  }

  /**
   * Draws the game as it is now. Resolves when the GPU has finished, so that frames never queue up.
   * @param {Frame} frame
   */
  async draw({ width, height }) {
    const { gl, canvas, program } = this;
    if (!program) return;
    resizeCanvas(canvas, width, height);
    const samples = this.floats("page_samples", width, height);
    gl.activeTexture(gl.TEXTURE0);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, samples.length / 2, 2, 0, gl.RED, gl.FLOAT, samples);

    const values = this.floats("page_uniforms", this.engine.handle);
    const location = gl.getUniformLocation(program, "u_values");
    const across = this.shader.textureWidth;
    if (across > 0) {
      gl.activeTexture(gl.TEXTURE1);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, across, values.length / 4 / across, 0, gl.RGBA, gl.FLOAT, values);
      gl.uniform1i(location, 1);
    } else {
      gl.uniform4fv(location, values);
    }

    gl.viewport(0, 0, width, height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    await this.until(() => !fence || gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED);
    gl.deleteSync(fence);
  }
}
