"""Trains lesson 6's two networks with NumPy, and writes them as ONNX, as PyTorch would.

python 6_train.py
neuralengine import landing.onnx -o 6_landing.json
neuralengine import dusk.onnx -o 6_dusk.json
"""

import numpy as np
from numpy.typing import NDArray

import onnx
from onnx import TensorProto, helper, numpy_helper

Array = NDArray[np.float64]
random = np.random.default_rng(1)


def activations(parameters: list[Array], x: Array) -> list[Array]:
    values = [x]
    for i in range(0, len(parameters), 2):
        total = values[-1] @ parameters[i] + parameters[i + 1]
        values.append(total if i + 2 == len(parameters) else np.maximum(total, 0))
    return values


def train(x: Array, y: Array, hidden: list[int], steps: int) -> list[Array]:
    """Adam, on the mean squared error."""
    sizes = [x.shape[1], *hidden, y.shape[1]]
    parameters = []
    for inputs, outputs in zip(sizes, sizes[1:], strict=False):
        parameters += [random.normal(0, np.sqrt(2 / inputs), (inputs, outputs)), random.normal(0, 0.2, outputs)]
    means, squares = ([np.zeros_like(p) for p in parameters] for _ in range(2))
    for step in range(steps):
        batch = random.integers(len(x), size=256)
        values = activations(parameters, x[batch])
        error = (values[-1] - y[batch]) / len(batch)
        gradients: list[Array] = []
        for layer in reversed(range(len(values) - 1)):
            gradients = [values[layer].T @ error, error.sum(0), *gradients]
            error = error @ parameters[2 * layer].T * (values[layer] > 0)
        for parameter, gradient, mean, square in zip(parameters, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            parameter -= 0.005 * (1 - step / steps) * mean / (np.sqrt(square) + 1e-8)
    return parameters


def save(parameters: list[Array], name: str) -> None:
    nodes, value = [], "x"
    for i in range(0, len(parameters), 2):
        nodes.append(helper.make_node("Gemm", [value, f"p{i}", f"p{i + 1}"], [value := f"sum{i // 2}"]))
        if i + 2 < len(parameters):
            nodes.append(helper.make_node("Relu", [value], [value := f"layer{i // 2}"]))
    nodes[-1].output[0] = name
    graph = helper.make_graph(
        nodes,
        name,
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, ["batch", len(parameters[0])])],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", len(parameters[-1])])],
        [numpy_helper.from_array(p.astype(np.float32), f"p{i}") for i, p in enumerate(parameters)],
    )
    onnx.save(helper.make_model(graph), f"{name}.onnx")


# Where a ball lands, from its x, height and drift, each scaled to -1..1. It bounces off the walls.
ball = random.uniform(-1, 1, (50_000, 3))
unfolded = ball[:, 0] + (1 - ball[:, 1]) / 2 * ball[:, 2] * 1.75
save(train(ball, np.abs((unfolded - 1) % 4 - 2)[:, None] - 1, [16, 12], 30_000), "landing")

# A colour at dusk, from its red, green and blue, the height in the sky, and how late it is.
pixel = random.uniform(0, 1, (50_000, 5))
color, low, late = pixel[:, :3], pixel[:, 3:4], pixel[:, 4:]
dusk = color * [0.55, 0.3, 0.45] + low**2 * [0.45, 0.25, 0]
save(train(pixel, color + late * (dusk - color), [16], 10_000), "dusk")
