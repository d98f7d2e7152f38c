"""`with_policy`: the cartridge's own pilot, against ONNX Runtime's choices."""

import numpy as np
import onnxruntime
from browser import Chromium
from command import ROOT, InDirectory, info, run
from numpy.testing import assert_array_equal
from package import column, ne

import onnx
from onnx import helper, numpy_helper


def save_policy(path, *layers):
    """Each layer is its weights and its biases."""
    nodes, constants, name = [], [], "observation"
    for i, layer in enumerate(layers):
        constants += [
            numpy_helper.from_array(np.float32(part), f"{kind}{i}") for kind, part in zip("wb", layer, strict=True)
        ]
        nodes.append(helper.make_node("Gemm", [name, f"w{i}", f"b{i}"], [name := f"sum{i}"]))
        if i + 1 < len(layers):
            nodes.append(helper.make_node("Relu", [name], [name := f"layer{i}"]))
    ports = [("observation", len(layers[0][0])), (name, len(layers[-1][1]))]
    given, result = (
        [helper.make_tensor_value_info(port, onnx.TensorProto.FLOAT, ["batch", width])] for port, width in ports
    )
    graph = helper.make_graph(nodes, "policy", given, result, constants)
    onnx.save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)]), path)


def save_flappy_policy(path):
    """It flaps when it is an eighth of the scale below the gap."""
    save_policy(path, ([[0], [0], [0], [1]], [-0.12]), ([[0, 50]], [0.01, 0]))


def save_random_policy(path, game):
    rng, sizes = np.random.default_rng(0), [len(game.task.observation), 12, len(game.task.actions)]
    save_policy(
        path,
        *((rng.normal(size=shape), 0.1 * rng.normal(size=shape[1])) for shape in zip(sizes, sizes[1:], strict=False)),
    )


def fly_in_a_browser(test, page, pipes):
    browser = Chromium(test.work, webgl=False)
    test.addCleanup(browser.quit)
    browser.open(page, (480, 640))
    browser.wait("engine")
    browser.key("a")
    browser.wait(f"engine.values().score >= {pipes}")
    test.assertIn("Trained pilot", browser.value("document.body.innerText"))


class Policies(InDirectory):
    def test_holding_the_pilot_plays_the_float_policy(self):
        path = self.work / "policy.onnx"
        for name, frame_skip in [("pong", 1), ("pong", 3), ("sokoban", 2), ("catch", 1)]:
            with self.subTest(name, frame_skip=frame_skip):
                game = ne.load(name)
                save_random_policy(path, game)
                piloted, report = ne.with_policy(game, path, frame_skip=frame_skip, bits=16)
                self.assertLess(report.disagreement, 0.01)
                self.assertTrue(piloted.info()["proved"])
                session = onnxruntime.InferenceSession(path)
                envs, worlds = (
                    ne.make_vec(game, 40, frame_skip=frame_skip, autoreset_mode="Disabled"),
                    piloted.worlds(40),
                )
                seen, _ = envs.reset(seed=0)
                worlds.state[:, : len(game.states)] = envs.state
                worlds["autopilot"] = 1
                for _ in range(60):
                    seen = envs.step(session.run(None, {"observation": seen})[0].argmax(1))[0]
                    worlds.step(frame_skip * game.task.ticks_per_step)
                self.assertGreater((worlds.state[:, : len(game.states)] == envs.state).all(1).mean(), 0.9)

    def test_the_task_starts_as_it_did_and_its_pilot_is_the_policy(self):
        for name in ("flappy-levels", "pong", "platformer"):
            save_random_policy(self.work / "policy.onnx", ne.load(name))
            session = onnxruntime.InferenceSession(self.work / "policy.onnx")
            piloted, _ = ne.with_policy(name, self.work / "policy.onnx", frame_skip=4, bits=16)
            plain, fitted = (ne.make_vec(game, 50, frame_skip=4) for game in (name, piloted))
            seen, differences = plain.reset(seed=0)[0], 0
            assert_array_equal(fitted.reset(seed=0)[0], seen)
            for _ in range(40):
                actions = session.run(None, {"observation": seen})[0].argmax(1)
                differences += np.count_nonzero(fitted.pilot() != actions)
                seen = plain.step(actions)[0]
                assert_array_equal(fitted.step(actions)[0], seen)
            self.assertLess(differences, 5, name)

    def test_the_report_counts_what_rounding_changes(self):
        save_random_policy(self.work / "policy.onnx", ne.load("pong"))
        piloted, report = ne.with_policy("pong", self.work / "policy.onnx", bits=4)
        session, envs, differences = (
            onnxruntime.InferenceSession(self.work / "policy.onnx"),
            ne.make_vec(piloted, 128),
            0,
        )
        seen, _ = envs.reset(seed=0)
        for _ in range(400):
            differences += np.count_nonzero(session.run(None, {"observation": seen})[0].argmax(1) != envs.pilot())
            seen = envs.step(envs.pilot())[0]
        self.assertGreater(differences, 500)
        self.assertAlmostEqual(report.differences, differences, delta=5)

    def test_with_the_pilot_off_the_game_is_as_it_was(self):
        save_flappy_policy(self.work / "policy.onnx")
        piloted, _ = ne.with_policy("flappy", self.work / "policy.onnx", frame_skip=2)
        plain, fitted = (ne.rollout(game, worlds=4, ticks=900, task=False) for game in ("flappy", piloted))
        assert_array_equal(fitted["states"][..., :14], plain["states"])
        assert_array_equal(fitted["readouts"], plain["readouts"])
        self.assertRaisesRegex(
            ne.InvalidError,
            "before it had a trained pilot",
            ne.with_policy,
            piloted,
            self.work / "policy.onnx",
            frame_skip=2,
        )

    def test_the_command_and_the_page_fly_it(self):
        save_flappy_policy(self.work / "policy.onnx")
        piloted, _ = ne.with_policy("flappy-levels", self.work / "policy.onnx")
        piloted.save(self.work / "flown.cart")
        piloted.save(self.work / "flown.html")
        flown = run(self.work / "flown.cart", "--hold", "autopilot", "--ticks", 1_000)["state"]
        self.assertEqual((flown["alive"], flown["score"]), (1, 11))
        self.assertTrue(info(self.work / "flown.cart")["proved"])
        played = ne.rollout(piloted, worlds=2, ticks=1_000, policy="pilot")
        assert_array_equal(played["states"][:, -1, column(piloted, "score")], 11)
        fly_in_a_browser(self, self.work / "flown.html", 2)

    def test_a_policy_that_does_not_fit_is_named(self):
        save_flappy_policy(self.work / "policy.onnx")
        self.assertRaisesRegex(
            ne.InvalidError, "takes 4 numbers.* has 6", ne.with_policy, "pong", self.work / "policy.onnx"
        )
        three = ne.load("flappy").with_task(actions=["", "flap", "autopilot"])
        self.assertRaisesRegex(
            ne.InvalidError, "gives 2 scores.* 3 actions", ne.with_policy, three, self.work / "policy.onnx"
        )
        self.assertRaisesRegex(ne.FileError, "absent.onnx", ne.with_policy, "flappy", self.work / "absent.onnx")
        # A whole policy of Stable-Baselines3, with its value and its choice, takes 4 numbers and has 2 actions too.
        self.assertLess(ne.with_policy("flappy", ROOT / "tests/data/onnx/sb3_ppo_discrete.onnx")[1].disagreement, 0.02)
