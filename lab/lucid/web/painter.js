// Draws a world in WebGL2. It blends in 16-bit floats, since 8 bits would lose a little at each Gaussian.

class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {World} world
   */
  constructor(canvas, world) {
    const gl = canvas.getContext('webgl2', {alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true});
    if (!gl || !(gl.getExtension('EXT_color_buffer_float') || gl.getExtension('EXT_color_buffer_half_float'))) {
      throw new Error('This page needs WebGL2 with floating-point colours, which this browser lacks or has turned off.');
    }
    this.gl = gl;
    this.world = world;
    this.order = new DepthOrder(world);
    this.field = this.texture(0);
    this.upload();
    this.sums = this.texture(1);
    this.splats = this.program(SPLAT_VERTEX, SPLAT_FRAGMENT);
    this.copy = this.program(COPY_VERTEX, COPY_FRAGMENT);
    this.target = gl.createFramebuffer();
    this.indices = gl.createBuffer();
    this.size = '';
  }

  release() {
    const {gl} = this;
    for (const texture of [this.field, this.sums]) gl.deleteTexture(texture);
    for (const program of [this.splats, this.copy]) gl.deleteProgram(program);
    gl.deleteFramebuffer(this.target);
    gl.deleteBuffer(this.indices);
  }

  /** @param {number} unit */
  texture(unit) {
    const {gl} = this;
    const texture = gl.createTexture();
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
    return texture;
  }

  upload() {
    const {gl, world: {texels}} = this;
    const side = Math.max(Math.ceil(Math.sqrt(texels.length / 4)), 1);
    if (side > gl.getParameter(gl.MAX_TEXTURE_SIZE)) throw new Error('This world has too many Gaussians for this device.');
    const padded = new Float32Array(4 * side * side);
    padded.set(texels);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, side, side, 0, gl.RGBA, gl.FLOAT, padded);
  }

  /**
   * @param {string} vertex
   * @param {string} fragment
   */
  program(vertex, fragment) {
    const {gl} = this;
    const program = /** @type {WebGLProgram} */ (gl.createProgram());
    [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].forEach((kind, i) => {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, [vertex, fragment][i]);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      gl.deleteShader(shader);
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(`A shader failed: ${gl.getProgramInfoLog(program)}`);
    return program;
  }

  /** @param {Camera} camera */
  fit({width, height}) {
    const {gl} = this;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.target);
    if (this.size === `${width}x${height}`) return;
    this.size = `${width}x${height}`;
    Object.assign(gl.canvas, {width, height});
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA16F, width, height, 0, gl.RGBA, gl.HALF_FLOAT, null);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.sums, 0);
    gl.viewport(0, 0, width, height);
  }

  /** @param {Camera} camera */
  draw(camera) {
    const {gl} = this;
    const uniform = (/** @type {string} */ name) => gl.getUniformLocation(this.splats, name);
    this.fit(camera);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.useProgram(this.splats);
    gl.uniform1i(uniform('terms'), this.world.terms);
    gl.uniform2f(uniform('size'), camera.width, camera.height);
    gl.uniform1f(uniform('focal'), camera.focal);
    gl.uniform1f(uniform('nearest'), camera.nearest);
    gl.uniform3fv(uniform('eye'), camera.eye);
    gl.uniformMatrix3fv(uniform('rotation'), true, camera.rotation);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.indices);
    gl.bufferData(gl.ARRAY_BUFFER, this.order.sorted(camera), gl.STREAM_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribIPointer(0, 1, gl.UNSIGNED_INT, 0, 0);
    gl.vertexAttribDivisor(0, 1);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, this.world.count);

    gl.disable(gl.BLEND);
    gl.disableVertexAttribArray(0);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.useProgram(this.copy);
    gl.uniform1i(gl.getUniformLocation(this.copy, 'sums'), 1);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
}
