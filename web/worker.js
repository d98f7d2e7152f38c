// The worker: its first message is the runtime and the cartridge, and each later one a frame to draw.
"use strict";

if (typeof document === "undefined") {
  self.onmessage = ({ data: { module, cart } }) => {
    const renderer = new FrameRenderer(new Runtime(module, cart));
    // The page hands each buffer back, since a new one costs as much time as drawing does.
    self.onmessage = ({ data: { frame, spare } }) => {
      const size = 4 * frame.width * frame.height;
      const buffer = spare.byteLength === size ? spare : new ArrayBuffer(size);
      renderer.render(frame, (pixels) => new Uint8ClampedArray(buffer).set(pixels));
      self.postMessage(buffer, { transfer: [buffer] });
    };
    self.postMessage("ready");
  };
}
