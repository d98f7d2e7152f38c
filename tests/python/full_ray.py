"""Ray, on a cluster of two nodes on this machine's loopback."""

import os
import re
import signal
import tempfile
import unittest
from pathlib import Path

os.environ |= {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}  # The second keeps to loopback.

import ray  # noqa: E402
from command import ROOT  # noqa: E402
from package import ne  # noqa: E402
from ray.cluster_utils import Cluster  # noqa: E402
from ray.rllib.algorithms.ppo import PPOConfig  # noqa: E402
from ray.rllib.core.rl_module.default_model_config import DefaultModelConfig  # noqa: E402


class TwoNodes(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        node = {"num_cpus": 2, "node_ip_address": "127.0.0.1", "object_store_memory": 300 * 2**20}
        cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
        cls.addClassCleanup(cluster.shutdown)
        cluster.add_node(**node)
        ray.init(address=cluster.address)
        cls.addClassCleanup(ray.shutdown)

    def setUp(self):
        self.work = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_rollout_is_one_processs_though_a_worker_is_killed(self):
        from neuralengine.ray import write_rollout

        work, driver = self.work, os.getpid()

        def policy(seen, rng):
            if os.getpid() != driver:
                (work / f"node-{ray.get_runtime_context().get_node_id()}").touch()
                if (work / "first").exists() and not (work / "killed").exists():
                    (work / "killed").touch()
                    os.kill(os.getpid(), signal.SIGKILL)
                (work / "first").touch()
            return rng.integers(3, size=len(seen))

        plan = {"worlds": 24, "ticks": 150, "size": (24, 18), "shard_mib": 1, "policy": policy}
        ne.write_rollout("pong", work / "alone", **plan)
        write_rollout("pong", work / "spread", **plan)
        alone, spread = (
            {path.name: path.read_bytes() for path in (work / name).iterdir()} for name in ("alone", "spread")
        )
        self.assertGreater(len(alone), 50)
        self.assertTrue(alone == spread)
        self.assertTrue((work / "killed").exists())
        self.assertEqual(len(list(work.glob("node-*"))), 2)

    def test_the_docs(self):
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/accelerators.md").read_text(), flags=re.S)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.work)
        names = {}
        exec("".join(block for block in blocks if "import ray" in block), names)
        names["algorithm"].stop()
        self.assertEqual(len(ne.read_rollout("flights")["actions"]), 2_000)

    def test_rllib_learns_to_fly(self):
        config = (
            PPOConfig()
            .environment("neuralengine:neuralengine/FlappyLevels-v0", env_config={"frame_skip": 4, "time_limit": 300})
            .env_runners(num_env_runners=3, num_envs_per_env_runner=16)
            .training(lr=3e-3, gamma=0.97, train_batch_size_per_learner=4_800, minibatch_size=600, num_epochs=4)
            .rl_module(model_config=DefaultModelConfig(fcnet_hiddens=[32, 32], fcnet_activation="relu"))
            .debugging(seed=0)
        )
        algorithm = config.build_algo()
        self.addCleanup(algorithm.stop)
        nodes = algorithm.env_runner_group.foreach_env_runner(
            lambda _: ray.get_runtime_context().get_node_id(), local_env_runner=False
        )
        self.assertEqual(len(set(nodes)), 2)
        returns = []
        while len(returns) < 80 and max(returns, default=0) < 3:
            returns.append(algorithm.train()["env_runners"]["episode_return_mean"])
        self.assertLess(returns[0], 0)
        self.assertGreaterEqual(max(returns), 3)
