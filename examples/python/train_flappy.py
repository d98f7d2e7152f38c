"""Trains a pilot for Flappy Levels, tries it on courses that it has never started, and ships it as a web page."""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import neuralengine as ne
import numpy as np
import torch
from neuralengine.sb3 import VecEnv, save_onnx
from stable_baselines3 import PPO

TRAINING, HELD_OUT = range(200), range(60_000, 61_000)
FRAME_SKIP, TICKS, ROUNDS, STEPS_A_ROUND = 4, 3_000, 30, 32_768


def survival(game: ne.Game | str, model: PPO | None = None) -> float:
    """The share of the held-out courses that the model, or else the game's pilot, flies for 3,000 ticks."""
    envs = ne.make_vec(game, len(HELD_OUT), seeds=HELD_OUT, frame_skip=FRAME_SKIP if model else 1)
    seen, _ = envs.reset(seed=0)  # One world on each course.
    crashed = np.zeros(len(HELD_OUT), bool)
    for _ in range(TICKS // FRAME_SKIP if model else TICKS):
        seen, _, terminated, _, _ = envs.step(model.predict(seen, deterministic=True)[0] if model else envs.pilot())
        crashed |= terminated
    return float(1 - crashed.mean())


folder = Path(sys.argv[1] if len(sys.argv) > 1 else "trained")
folder.mkdir(exist_ok=True)
torch.set_num_threads(1)
envs = VecEnv("flappy-levels", 256, seeds=TRAINING, frame_skip=FRAME_SKIP, time_limit=TICKS // FRAME_SKIP)
network = {"net_arch": {"pi": [16, 16], "vf": [64, 64]}, "activation_fn": torch.nn.ReLU}  # with_policy needs ReLU
model = PPO(
    "MlpPolicy",
    envs,
    3e-3,
    n_steps=32,
    batch_size=1024,
    n_epochs=4,
    gamma=0.97,
    policy_kwargs=network,
    seed=0,
    device="cpu",
)

curve = [survival("flappy-levels", model)]
for _ in range(ROUNDS):
    model.learn(STEPS_A_ROUND, reset_num_timesteps=False)
    curve.append(survival("flappy-levels", model))
    print(f"After {model.num_timesteps:,} steps it survives {curve[-1]:.1%} of the held-out courses.", flush=True)

plt.figure(figsize=(6, 3.2), layout="constrained")
plt.plot(np.arange(len(curve)) * STEPS_A_ROUND / 1e3, np.multiply(curve, 100), marker=".")
plt.xlabel("Steps of training, in thousands")
plt.ylabel("Courses flown for 3,000 ticks, %")
plt.title("PPO on 1,000 held-out courses of Flappy Levels")
plt.savefig(folder / "curve.png")

save_onnx(model, folder / "policy.onnx")
piloted, report = ne.with_policy("flappy-levels", folder / "policy.onnx", frame_skip=FRAME_SKIP)
print(report)
print(f"Inside the cartridge it survives {survival(piloted):.1%}.")
piloted.save(folder / "flappy.cart")
piloted.save(folder / "flappy.html")
print(f"Open {folder / 'flappy.html'}, and press A.")
