"""The training example, and the package in other libraries' hands: Stable-Baselines3, gymnax and Jupyter."""

import re
import subprocess
import sys

import jax
import nbformat
import torch
from command import ROOT, InDirectory, run
from gymnax.wrappers import LogWrapper
from nbclient import NotebookClient
from package import ne
from stable_baselines3 import DQN
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.vec_env import VecNormalize
from test_policy import fly_in_a_browser


class Training(InDirectory):
    def test_the_example_ships_a_pilot_that_flies(self):
        example = [sys.executable, ROOT / "examples/python/train_flappy.py", self.work]
        printed = subprocess.run(example, capture_output=True, text=True, check=True).stdout
        self.assertGreaterEqual(float(re.search(r"Inside the cartridge it survives ([\d.]+)%", printed)[1]), 95)
        self.assertTrue((self.work / "curve.png").exists())
        flights = [
            run(self.work / "flappy.cart", "--set", f"seed={seed}", "--hold", "autopilot", "--ticks", 3_000)
            for seed in range(60_000, 60_100)
        ]
        self.assertGreaterEqual(sum(flight["state"]["score"] >= 36 for flight in flights), 95)
        fly_in_a_browser(self, self.work / "flappy.html", 5)

    def test_stable_baselines_takes_pixels_and_exports_dqn(self):
        from neuralengine.sb3 import VecEnv, save_onnx

        check_env(ne.make("pong", obs="pixels", grey=True))
        DQN("CnnPolicy", VecEnv("pong", 2, obs="pixels", time_limit=20), buffer_size=200, learning_starts=20).learn(100)
        save_onnx(DQN("MlpPolicy", VecEnv("pong", 2), policy_kwargs={"net_arch": [8]}, seed=0), self.work / "dqn.onnx")
        self.assertLess(ne.with_policy("pong", self.work / "dqn.onnx")[1].disagreement, 0.02)

    def test_a_normaliser_is_exported_with_its_policy(self):
        from neuralengine.sb3 import VecEnv, save_onnx

        envs = VecNormalize(VecEnv("pong", 8))
        model = DQN("MlpPolicy", envs, policy_kwargs={"net_arch": [8]}, seed=0).learn(500)
        save_onnx(model, self.work / "normalised.onnx")
        piloted = ne.make_vec(ne.with_policy("pong", self.work / "normalised.onnx")[0], 500)
        seen, _ = piloted.reset(seed=0)
        wanted = model.predict(envs.normalize_obs(seen), deterministic=True)[0]
        self.assertGreater((piloted.pilot() == wanted).mean(), 0.98)

    def test_results_reach_pytorch_as_its_own_arrays(self):
        envs = ne.make_vec("pong", 4, arrays="torch")
        envs.reset(seed=0)
        self.assertTrue(all(isinstance(one, torch.Tensor) for one in envs.step(torch.ones(4, dtype=int))[:4]))

    def test_a_gymnax_wrapper_takes_the_jax_environment(self):
        from neuralengine.jax import make

        env, params = make("flappy")
        env, key = LogWrapper(env), jax.random.key(0)
        _, state = env.reset(key, params)
        for _ in range(60):
            _, state, *_, info = env.step(key, state, 0, params)
        self.assertEqual(info["returned_episode_returns"], -1)

    def test_a_real_notebook_gets_the_frame_and_the_page(self):
        cells = ["import neuralengine as ne\nne.load('pong')", "ne.load('pong').play()"]
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        NotebookClient(notebook).execute()
        self.assertIn("image/png", notebook.cells[0].outputs[0].data)
        self.assertIn("<iframe", notebook.cells[1].outputs[0].data["text/html"])
