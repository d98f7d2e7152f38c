"""The depth model, which guesses how far away each pixel of a picture is."""

import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from transformers import AutoImageProcessor, AutoModelForDepthEstimation

from .loading import best_device

FURTHEST = 30  # A relative model's depths are spread from 1 to this.


def depths_of_nearness(nearness: NDArray[np.float32]) -> NDArray[np.float32]:
    """A relative model gives inverse depths, with a scale and an offset that it does not know."""
    low, high = np.quantile(nearness, [0.01, 0.99])
    share = ((nearness - low) / max(high - low, 1e-12)).clip(0, None)
    return np.asarray(FURTHEST / (1 + share * (FURTHEST - 1)), np.float32)


class DepthModel:
    DEFAULT = "depth-anything/Depth-Anything-V2-Small-hf"

    def __init__(self, name: str) -> None:
        self.processor = AutoImageProcessor.from_pretrained(name)
        self.model = AutoModelForDepthEstimation.from_pretrained(name).to(best_device())
        config = self.model.config
        self.is_relative = config.model_type == "dpt" or getattr(config, "depth_estimation_type", "") == "relative"

    def depth_of(self, picture: Image.Image) -> NDArray[np.float32]:
        """Of the shape [height, width]."""
        with torch.inference_mode():
            outputs = self.model(**self.processor(images=picture, return_tensors="pt").to(self.model.device))
            sizes = [(picture.height, picture.width)]
            guess = self.processor.post_process_depth_estimation(outputs, sizes)[0]["predicted_depth"]
        values: NDArray[np.float32] = guess.float().cpu().numpy()
        return depths_of_nearness(values) if self.is_relative else values
