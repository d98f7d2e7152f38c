"""The package's games, worlds and neurons, against the command and against NumPy."""

import concurrent.futures
import contextlib
import gc
import io
import json
import pickle
import re
import sys
import threading

import numpy as np
from browser import Chromium
from command import ROOT, InDirectory, cart, info, neuralengine
from gpu import use_cupy
from numpy.testing import assert_array_equal
from onnx.reference import ReferenceEvaluator
from package import WITH_TASKS, ne
from PIL import Image
from test_policy import save_flappy_policy

import onnx


class Games(InDirectory):
    def test_the_package_holds_the_built_games(self):
        self.assertGreater(set(ne.games()), {*WITH_TASKS, "arch", "counter"})
        for name in ne.games():
            self.assertEqual(ne.load(name).info(), info(cart(name)))
            self.assertEqual(info(cart(name))["task"] is not None, name in WITH_TASKS)

    def test_a_task_travels_in_every_form(self):
        game = ne.load("pong").with_task(reward=lambda tick: tick.returned, ticks_per_step=3)
        for path in (self.work / "pong.cart", self.work / "pong"):
            game.save(path)
            self.assertEqual(pickle.dumps(ne.load(path)), pickle.dumps(game))
        ne.load("counter").save(self.work / "pong")
        self.assertFalse((self.work / "pong/task.json").exists())

    def test_older_files_open_with_the_default_task(self):
        for path in ("version_1/flappy.cart", "version_1/json", "version_2/flappy.cart"):
            env = ne.make(ROOT / "tests/data" / path)
            self.assertEqual((env.game.task.actions, len(env.reset()[0])), (("idle", "flap"), 14))
            self.assertEqual(env.step(1)[1:4], (0, False, False))

    def test_a_bare_network_is_a_game_too(self):
        for sample, observed in [("bounce.json", "state"), ("town.json", "pixels")]:
            env = ne.make(ROOT / "tests/data/samples" / sample, obs=observed)
            env.reset()
            self.assertIn(env.step(0)[0], env.observation_space)

    def test_errors_name_the_cause(self):
        self.assertRaisesRegex(ne.FileError, "no file 'pnog'.* pong", ne.load, "pnog")
        (self.work / "cut.cart").write_bytes(cart("pong").read_bytes()[:500])
        self.assertRaisesRegex(ValueError, "cut.cart", ne.load, self.work / "cut.cart")
        (self.work / "mine.html").write_text("my page")
        self.assertRaisesRegex(OSError, "mine.html", ne.load("pong").save, self.work / "mine.html")
        self.assertEqual((self.work / "mine.html").read_text(), "my page")
        self.assertRaisesRegex(ne.InvalidError, "unknown suffix '.png'", ne.load("pong").save, "pong.png")
        self.assertRaisesRegex(
            ne.UnsupportedError, "no picture", ne.load(ROOT / "tests/data/samples/bounce.json").frame
        )
        self.assertRaisesRegex(ne.InvalidError, "there can be 1 to", ne.load("pong").worlds, 10**12)

    def test_a_notebook_shows_the_frame_and_plays_the_page(self):
        neuralengine("render", cart("flappy"), "-o", self.work / "start.png")
        assert_array_equal(Image.open(io.BytesIO(ne.load("flappy")._repr_png_())), Image.open(self.work / "start.png"))
        (self.work / "cell.html").write_text(
            f"<!doctype html><meta charset=utf-8>{ne.load('flappy').play()._repr_html_()}"
        )
        browser = Chromium(self.work, webgl=False)
        self.addCleanup(browser.quit)
        browser.open(self.work / "cell.html", (900, 700))
        browser.driver.switch_to.frame(0)
        browser.wait("engine")
        browser.element("#stage").click()
        browser.key("space")
        browser.wait("engine.values().started === 1")
        self.assertEqual(browser.errors(), [])


class Worlds(InDirectory):
    def test_arrays_are_views_that_outlive_the_worlds(self):
        worlds = ne.load("flappy").worlds(100)
        state, controls = worlds.state, worlds.controls
        self.assertEqual((state.shape, controls.shape, worlds.readouts.shape), ((100, 14), (100, 3), (100, 3)))
        controls[::2, 0] = 1
        worlds.step()
        assert_array_equal(state[:4, 1], [-104, 0, -104, 0])
        assert_array_equal(worlds["flapped"][:2], [1, 0])
        expected, restored = state.copy(), pickle.loads(pickle.dumps(worlds))
        del worlds, controls
        gc.collect()
        others = [ne.load("flappy").worlds(100) for _ in range(20)]  # They would take its memory.
        assert_array_equal(state, expected)
        assert_array_equal(restored.state, expected)
        restored.reset(np.arange(100) > 0)
        assert_array_equal(restored.state[1:], others[0].state[1:])

    def test_a_wrong_value_stops_its_world_alone(self):
        worlds = ne.load("pong").worlds(3)
        worlds["serve"] = [1, np.nan, 1]
        self.assertRaisesRegex(ne.InvalidError, 'world 1: "serve" cannot be', worlds.step)
        assert_array_equal(worlds["in_play"], [1, 0, 1])
        self.assertRaisesRegex(ne.InvalidError, "unknown state, control or readout 'x'", worlds.__getitem__, "x")

    def test_other_threads_run_during_a_step(self):
        worlds, switch = ne.load("flappy").worlds(4_096), sys.getswitchinterval()
        self.addCleanup(sys.setswitchinterval, switch)
        sys.setswitchinterval(1_000)  # Only a call that lets go of the GIL lets another thread run.
        worlds["autopilot"] = 1
        stepping = threading.Thread(target=worlds.step, args=[5_000])
        stepping.start()
        self.assertEqual(worlds["score"][-1], 0)
        stepping.join()
        self.assertGreater(worlds["score"][-1], 50)

    def test_threads_that_share_worlds_take_turns(self):
        worlds = ne.load("counter").worlds(300, threads=2)
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            frames = list(pool.map(lambda side: (worlds.step(), worlds.render((side, side)))[1], [8, 9] * 20))
        assert_array_equal(frames[0], frames[-2])


class Neurons(InDirectory):
    def test_activations_and_patches_are_numpys_on_the_json(self):
        game = ne.load("flappy")
        game.save(self.work)
        network = json.loads((self.work / "rules.json").read_text())
        played = ne.rollout(game, worlds=1, ticks=70)
        state, controls = played["states"][0, :-1], played["controls"][0]
        scope = game.rules.places("flight/bird")
        patches = {game.rules.neurons[3]: np.arange(70.0), "flight/bird": np.full(len(scope), 2.5)}
        for patch in ({}, patches):
            values = list(np.hstack([state, controls]).astype(float).T)
            for node in network["nodes"] + network["outputs"]:
                total = node["bias"] + sum(
                    (weight * values[source] for source, weight in node["weights"]), np.zeros(70)
                )
                total = np.maximum(total, 0) if "id" in node else total
                values.append(
                    np.full(70, 2.5)
                    if patch and node.get("name") == "flight/bird"
                    else patch.get(node.get("id"), total)
                )
            found = game.rules.run(state, controls, patch=patch)
            assert_array_equal(np.hstack([found.values, found.outputs]), np.transpose(values[17:]))
            assert_array_equal(found["flight/bird"], found.values[:, scope])
        some = game.rules.run(state, controls, keep="flight")
        assert_array_equal(some.output("bird_y")[:40], played["states"][0, 1:41, 0])
        self.assertRaisesRegex(ne.InvalidError, "not kept", some.__getitem__, "pilot")
        self.assertRaisesRegex(
            ne.InvalidError, "unknown neuron or scope 'fl'", game.rules.run, state, controls, keep="fl"
        )
        self.assertRaisesRegex(ne.InvalidError, r"the states \[..., 14\]", game.rules.run, controls, state)
        by_tick = pickle.loads(
            pickle.dumps(game.rules.run(played["states"][:, :-1], played["controls"], keep="flight"))
        )
        assert_array_equal(by_tick["flight"][0], some["flight"])
        self.assertEqual(("flight/bird" in some, "pilot" in some, len(list(some))), (True, False, some.values.shape[1]))

    def test_a_neuron_has_one_id_in_json_onnx_and_python(self):
        for name, options in [("pong", []), ("parkour", []), ("flappy", ["--chain"])]:
            game = ne.load(name)
            game.save(self.work / name)
            nodes = json.loads((self.work / name / "rules.json").read_text())["nodes"]
            self.assertEqual(tuple(node["id"] for node in nodes), game.rules.neurons)
            neuralengine("export", cart(name), "--to", "onnx", *options, "-o", self.work / name)
            model = onnx.load(self.work / name / "rules.onnx")
            described = json.loads({entry.key: entry.value for entry in model.metadata_props}["neuralengine.network"])
            played = ne.rollout(game, worlds=1, ticks=200)
            inputs = np.hstack([played["states"][0, :-1], played["controls"][0]])
            relus = [node.output[0] for node in model.graph.node if node.op_type == "Relu"]
            theirs = np.hstack(ReferenceEvaluator(model).run(relus, {"state_and_controls": inputs}))
            by_id = dict(zip((node["id"] for node in described["nodes"]), theirs.T, strict=True))
            self.assertEqual(len(by_id), theirs.shape[1])
            ours = game.rules.run(inputs)
            for neuron in game.rules.neurons:
                assert_array_equal(by_id[neuron], ours[neuron], neuron)


class Docs(InDirectory):
    def test_the_python_in_the_docs_runs(self):
        use_cupy(self)
        save_flappy_policy(self.work / "policy.onnx")
        for page in ("README.md", "docs/python.md", "docs/questions.md", "docs/tasks.md", "docs/accelerators.md"):
            blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), flags=re.S)
            self.assertTrue(blocks, page)
            with self.subTest(page), contextlib.chdir(self.work), contextlib.redirect_stdout(io.StringIO()):
                exec("".join(block for block in blocks if "import ray" not in block), {})  # scripts/verify runs Ray's.
