// Draws a frame with the shader that was generated from the weights.
"use strict";

class GpuPainter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGL2RenderingContext} gl
   * @param {ShaderJson} shader
   */
  constructor(canvas, gl, shader) {
    this.name = "WebGL2";
    this.canvas = canvas;
    this.gl = gl;
    this.shader = shader;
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
   * Null where WebGL2 is missing.
   * @param {HTMLCanvasElement} canvas
   * @param {ShaderJson} shader
   */
  static open(canvas, shader) {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true });
    return gl && new GpuPainter(canvas, gl, shader);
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
   * Resolves when the GPU has finished, so that frames never queue up.
   * @param {Frame} frame
   */
  async draw({ values, xs, ys }) {
    const { gl, canvas, shader, program } = this;
    if (!program) return;
    resizeCanvas(canvas, xs.length, ys.length);
    const side = Math.max(xs.length, ys.length);
    const samples = new Float32Array(2 * side);
    samples.set(xs);
    samples.set(ys.slice().reverse(), side);
    gl.activeTexture(gl.TEXTURE0);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.R32F, side, 2, 0, gl.RED, gl.FLOAT, samples);

    const vectors = new Float32Array(4 * shader.vectors);
    vectors.set(values);
    const location = gl.getUniformLocation(program, "u_values");
    const width = shader.textureWidth;
    if (width > 0) {
      gl.activeTexture(gl.TEXTURE1);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, width, shader.vectors / width, 0, gl.RGBA, gl.FLOAT, vectors);
      gl.uniform1i(location, 1);
    } else {
      gl.uniform4fv(location, vectors);
    }

    gl.viewport(0, 0, xs.length, ys.length);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    await this.until(() => !fence || gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED);
    gl.deleteSync(fence);
  }
}
