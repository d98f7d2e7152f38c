// The worker: its first message is the network, and each later one a frame to draw. The page runs
// this script too, so that it can draw for itself where workers are blocked.
"use strict";

if (typeof document === "undefined") {
  self.onmessage = (first) => {
    const renderer = new TileRenderer(first.data);
    self.onmessage = (next) => {
      const { buffer } = renderer.render(next.data);
      self.postMessage(buffer, { transfer: [buffer] });
    };
    self.postMessage("ready");
  };
}
