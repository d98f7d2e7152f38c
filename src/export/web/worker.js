// The worker: its first message is the network, and each later one a frame to draw.
"use strict";

self.onmessage = (first) => {
  const renderer = new TileRenderer(first.data);
  self.onmessage = (next) => {
    const { buffer } = renderer.render(next.data);
    self.postMessage(buffer, { transfer: [buffer] });
  };
};
