"""The image model: text to image, image to image, and inpainting, all from one set of weights."""

import math
from collections.abc import Callable
from typing import Any

import torch
from diffusers import AutoPipelineForImage2Image, AutoPipelineForInpainting, AutoPipelineForText2Image
from PIL import Image

from .loading import best_device, precision_on

STEPS = 25


class Painter:
    DEFAULT = "segmind/SSD-1B"

    def __init__(self, name: str) -> None:
        device = best_device()
        self.pipeline = AutoPipelineForText2Image.from_pretrained(name, dtype=precision_on(device)).to(device)

    def _working_size(self, size: tuple[int, int]) -> tuple[int, int]:
        """Of that shape, and with as many pixels as the model was trained on."""
        cell = self.pipeline.vae_scale_factor
        unet = getattr(self.pipeline, "unet", None)
        side = cell * (unet.config.sample_size if unet else self.pipeline.default_sample_size)
        zoom, unit = side / math.sqrt(size[0] * size[1]), 8 * cell
        return unit * max(round(size[0] * zoom / unit), 1), unit * max(round(size[1] * zoom / unit), 1)

    def paint(
        self,
        prompt: str,
        size: tuple[int, int],
        seed: int = 0,
        start: Image.Image | None = None,
        strength: float = 1,
        mask: Image.Image | None = None,
        on_step: Callable[[int, int], None] = lambda done, steps: None,
    ) -> Image.Image:
        """`strength` is how much of `start` is painted anew. With a mask, only its white part changes."""

        def report(running: Any, step: int, _time: Any, tensors: dict[str, Any]) -> dict[str, Any]:
            on_step(step + 1, running.num_timesteps)
            return tensors

        working = self._working_size(size)
        pipeline = self.pipeline
        inputs: dict[str, Any] = {"width": working[0], "height": working[1]}
        if start and mask:
            pipeline = AutoPipelineForInpainting.from_pipe(pipeline)
            inputs |= {"image": start.resize(working), "strength": strength, "mask_image": mask.resize(working)}
        elif start:
            pipeline = AutoPipelineForImage2Image.from_pipe(pipeline)
            inputs = {"image": start.resize(working), "strength": strength}
        pipeline.set_progress_bar_config(disable=True)
        generator = torch.Generator().manual_seed(seed)
        output = pipeline(prompt, num_inference_steps=STEPS, generator=generator, callback_on_step_end=report, **inputs)
        picture: Image.Image = output.images[0].resize(size, Image.Resampling.LANCZOS)
        # The model redraws even what is outside the mask, a little differently.
        return Image.composite(picture, start, mask.convert("L")) if start and mask else picture
