"""Multiplies by the frozen weights in 8-bit integers, which a processor does twice as fast as in floats.

A few of a layer's inputs are hundreds of times larger than the rest, and would leave the rest no
precision. Those stay in floating point (Dettmers et al., "LLM.int8()", 2022).
"""

from typing import Any

import torch

OUTLIERS = 32
LEVELS = 63  # Without VNNI, two products must fit a 16-bit sum, which leaves 7 bits for the inputs.


class Product:
    """x -> x @ matrix, nearly."""

    def __init__(self, matrix: torch.Tensor) -> None:
        self.matrix = matrix.contiguous()
        self.scales = matrix.abs().amax(dim=0).clamp(min=1e-12) / 127
        levels = (matrix / self.scales).round().to(torch.int8)
        self.packed = torch.ops.onednn.qlinear_prepack(levels.T.contiguous(), None)
        self.zeros = torch.zeros(len(self.scales), dtype=torch.long)

    def __call__(self, x: torch.Tensor) -> torch.Tensor:
        sizes = x.abs()
        outliers = (
            (sizes / sizes.amax(dim=1, keepdim=True).clamp(min=1e-30)).square_().sum(dim=0).topk(OUTLIERS).indices
        )
        steps = sizes.index_fill_(1, outliers, 0).amax(dim=1, keepdim=True).clamp(min=1e-30) / LEVELS
        levels = torch.div(x, steps, out=sizes).index_fill_(1, outliers, 0).add_(LEVELS + 1.5).to(torch.uint8)
        y = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, LEVELS + 1, self.packed, self.scales, self.zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return y.mul_(steps).addmm_(x[:, outliers], self.matrix.index_select(0, outliers))


class Multiply(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(context: Any, x: torch.Tensor, forward: Product, backward: Product) -> torch.Tensor:
        context.product = backward
        return forward(x[0])[None]

    @staticmethod
    def backward(context: Any, gradient: torch.Tensor) -> tuple[torch.Tensor, None, None]:
        return context.product(gradient[0])[None], None, None


def speed_up(layer: torch.nn.Linear) -> None:
    """For a frozen layer with no bias, whose input is a batch of one sequence."""
    products = Product(layer.weight.data.T), Product(layer.weight.data)
    layer.forward = lambda x: Multiply.apply(x, *products)
