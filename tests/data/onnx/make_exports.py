"""Writes the models in this directory, as the usual tools export them.

It needs torch, onnxscript, scikit-learn, skl2onnx and stable-baselines3. The tests need none of those.
"""

from pathlib import Path

import numpy as np
import skl2onnx
import stable_baselines3
import torch
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from torch import nn

import onnx


def save(model: onnx.ModelProto, name: str) -> None:
    for node in model.graph.node:
        node.ClearField("metadata_props")  # Stack traces, with this machine's paths.
    onnx.save(model, Path(__file__).parent / f"{name}.onnx")


def export(module: nn.Module, shape: tuple[int, ...], name: str, opset: int, dynamo: bool = False) -> None:
    """With a dynamic batch."""
    path = Path(__file__).parent / f"{name}.onnx"
    batch = {"dynamic_shapes": ({0: "batch"},)} if dynamo else {"dynamic_axes": {"x": {0: "batch"}}}
    options = {"input_names": ["x"], "opset_version": opset, "dynamo": dynamo, "external_data": False, **batch}
    torch.onnx.export(module.eval(), (torch.randn(2, *shape),), path, **options)
    save(onnx.load(path), name)


class Layers(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        norm = nn.BatchNorm1d(6)
        norm.running_mean.normal_()
        norm.running_var.uniform_(0.5, 2)
        self.body = nn.Sequential(nn.Linear(4, 6), nn.LeakyReLU(0.2), norm, nn.Dropout(), nn.PReLU(6), nn.Hardtanh())
        self.head = nn.Linear(8, 3)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        left, right = self.body((x.view(x.size(0), -1) - 0.5) / 2).chunk(2, 1)
        parts = [torch.max(left, -right), right.abs()[:, 1:], left[:, :1].expand(-1, 2), torch.ones(x.size(0), 1)]
        advantages = self.head(torch.cat(parts, 1))
        return (advantages - advantages.mean(1, keepdim=True)).log_softmax(1)


class Deterministic(nn.Module):
    def __init__(self, policy: nn.Module) -> None:
        super().__init__()
        self.policy = policy

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.policy(x, deterministic=True)


def export_pytorch() -> None:
    torch.manual_seed(0)
    for name, opset, dynamo in [("torch_9", 9, False), ("torch_17", 17, False), ("torch_dynamo", 18, True)]:
        export(Layers(), (2, 2), name, opset, dynamo)


def export_scikit_learn() -> None:
    x = np.float32(np.random.default_rng(0).normal(1, 2, (60, 4)))
    small = {"hidden_layer_sizes": (5,), "max_iter": 20, "random_state": 0}
    for name, scaler, network, y, options in [
        ("sklearn_regressor", MinMaxScaler(clip=True), MLPRegressor(**small), x[:, 0], {}),
        ("sklearn_binary", StandardScaler(), MLPClassifier(**small), np.int64(x[:, 0] > 1), {"zipmap": False}),
        ("sklearn_named_classes", StandardScaler(), MLPClassifier(**small), np.array(20 * ["a", "b", "c"]), {}),
    ]:
        pipeline = make_pipeline(scaler, network).fit(x, y)
        save(skl2onnx.to_onnx(pipeline, x[:1], options={id(network): options} if options else None), name)


def export_stable_baselines() -> None:
    for name, algorithm, world in [
        ("sb3_dqn", stable_baselines3.DQN, "CartPole-v1"),
        ("sb3_ppo_discrete", stable_baselines3.PPO, "CartPole-v1"),
        ("sb3_a2c_continuous", stable_baselines3.A2C, "Pendulum-v1"),
        ("sb3_sac", stable_baselines3.SAC, "Pendulum-v1"),
    ]:
        agent = algorithm("MlpPolicy", world, seed=0, policy_kwargs={"net_arch": [6], "activation_fn": nn.ReLU})
        export(Deterministic(agent.policy), agent.observation_space.shape, name, 17)


if __name__ == "__main__":
    export_pytorch()
    export_scikit_learn()
    export_stable_baselines()
