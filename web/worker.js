// The worker: its first message is the runtime and the cartridge, and each later one a frame to draw.
"use strict";

if (typeof document === "undefined") {
  self.onmessage = ({ data: { module, cart } }) => {
    const renderer = new FrameRenderer(new Runtime(module, cart));
    self.onmessage = ({ data }) => {
      const { buffer } = renderer.render(data, (pixels) => pixels.slice());
      self.postMessage(buffer, { transfer: [buffer] });
    };
    self.postMessage("ready");
  };
}
