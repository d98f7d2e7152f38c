"""Python, JAX and the CUDA source, against `Engine` and against one another."""

import functools
import importlib
import json
import pickle

import jax
import jax.numpy as jnp
import numpy as np
from command import ROOT, InDirectory, cart, neuralengine
from cuda.bindings import nvrtc
from gpu import real_cupy, use_cupy
from numpy.testing import assert_array_equal
from package import WITH_TASKS, ne, sample

nj = importlib.import_module("neuralengine.jax")
TICKS = 10_000
SETTINGS = [
    ("flappy-levels", {"frame_skip": 3, "seeds": range(5, 9), "stack": 2}),
    ("sokoban", {"time_limit": 20, "scaled": False}),
    ("snake", {"frame_skip": 2}),
    ("pong", {"obs": "pixels", "size": (12, 9), "samples": 2, "grey": True, "stack": 2, "time_limit": 30}),
]


def mashed_controls(game):
    """Each control keeps a random value for a while. A reset is rare, and a pilot plays for long stretches."""
    rng = np.random.default_rng(0)
    columns = []
    for control in game.info()["controls"]:
        stretch = {"pilot": 700, "reset": 1}.get(control["role"], int(rng.integers(3, 12)))
        values = rng.choice(np.arange(control["min"], control["max"] + 1), TICKS // stretch + 1)
        if control["role"] == "reset":
            values = rng.random(TICKS) < 0.0005
        columns.append(np.repeat(values, stretch)[:TICKS])
    return np.float32(columns).T


class BackEnds(InDirectory):
    def engine(self, target, game, controls):
        """The state and the readouts after each tick."""
        lines = (
            " ".join(f"{control.name}={value:g}" for control, value in zip(game.controls, row, strict=True))
            for row in controls
        )
        (self.work / "inputs").write_text("\n".join(f"1 {line}" for line in lines))
        trace = map(json.loads, neuralengine("run", target, "--inputs", self.work / "inputs", "--trace").splitlines())
        return np.float32([[*tick["state"].values(), *tick["readouts"].values()] for tick in trace])

    def test_every_game_is_the_engines_for_ten_thousand_ticks(self):
        to_host = use_cupy(self)
        for name in sample("flappy-levels", "pong", "cup-pong", "rocks", "arch"):
            with self.subTest(name):
                game = ne.load(name)
                controls = mashed_controls(game)
                expected = self.engine(cart(name), game, controls)
                self.assertEqual(len(expected), TICKS)
                for device in ("cpu", "cuda"):
                    world, played = game.worlds(1, device=device), []
                    for held in controls:
                        world.controls = held
                        world.step()
                        played.append(np.concatenate([to_host(world.state[0]), to_host(world.readouts[0])]))
                    assert_array_equal(played, expected, device)
                assert_array_equal(played_by_jax(game, controls), expected)

    def test_both_forms_in_jax_are_exact_and_have_no_matrix_product(self):
        for name in sample("flappy-levels", among=["flappy-levels", "cup-pong", "parkour", "sokoban"]):
            game = ne.load(name)
            controls = mashed_controls(game)[:2_000]
            assert_array_equal(played_by_jax(game, controls, True), played_by_jax(game, controls, False))
            for straight in (True, False):
                world = game.worlds(3)
                program = jax.jit(jax.vmap(nj.rules(game, straight=straight))).lower(world.state, world.controls)
                self.assertNotRegex(program.as_text(), "dot_general|convolution")

    def test_rules_that_need_double_get_it(self):
        to_host = use_cupy(self)
        state = {"name": "x", "min": -4, "max": 4, "initial": 0.3}
        nodes = [{"bias": 0.1, "weights": [[0, 0.7], [1, 0.3]]}]
        outputs = [{"name": "x", "bias": -0.2, "weights": [[0, -0.6], [2, 0.9]]}]
        rules = {"format": "sparse-relu-rnn-v1", "inputs": [state, {"name": "push", "min": 0, "max": 1, "step": 1}]}
        (self.work / "drift.json").write_text(json.dumps(rules | {"nodes": nodes, "outputs": outputs}))
        game = ne.load(self.work / "drift.json")
        controls = mashed_controls(game)[:500]
        expected = self.engine(self.work / "drift.json", game, controls)
        world = game.worlds(1, device="cuda")
        for held, after in zip(controls, expected, strict=True):
            world.controls = held
            world.step()
            assert_array_equal(to_host(world.state[0]), after)
        self.assertRaisesRegex(ne.UnsupportedError, "jax_enable_x64", nj.rules, game)
        with jax.enable_x64():
            assert_array_equal(played_by_jax(game, controls), expected)

    def test_frames_are_the_renderers(self):
        to_host = use_cupy(self)
        for name in [*sample("flappy", "isles", "keeper"), ROOT / "tests/data/samples/town.json"]:
            with self.subTest(name):
                game = ne.load(name)
                here, there = game.worlds(3), game.worlds(3, device="cuda")
                here.state = there.state = ne.rollout(game, worlds=3, ticks=200, task=False)["states"][:, -1]
                tolerance = 0 if game.info()["picture"]["float32"] == "exact" else 1
                expected = here.render((31, 22), samples=2).astype(int)
                drawn = jax.vmap(nj.picture(game, (31, 22), samples=2))(here.state)
                for frames in (to_host(there.render((31, 22), samples=2)), np.asarray(drawn)):
                    self.assertLessEqual(np.abs(frames - expected).max(), tolerance)

    def test_nvrtc_compiles_the_export_and_the_episodes(self):
        episode_source = importlib.import_module("neuralengine.cuda").episode_source
        for name in sample("flappy", "counter"):
            neuralengine("export", cart(name), "--to", "cuda", "-o", self.work / "game.cu")
            for source in ((self.work / "game.cu").read_text(), episode_source(ne.load(name)._prepared)):
                _, program = nvrtc.nvrtcCreateProgram(source.encode(), b"game.cu", 0, [], [])
                (status,) = nvrtc.nvrtcCompileProgram(program, 2, [b"--gpu-architecture=sm_90", b"--std=c++17"])
                nvrtc.nvrtcGetProgramLog(program, log := bytearray(nvrtc.nvrtcGetProgramLogSize(program)[1]))
                self.assertEqual((status, log.strip(b"\0")), (nvrtc.nvrtcResult.NVRTC_SUCCESS, b""), name)
                self.assertGreater(nvrtc.nvrtcGetCUBINSize(program)[1], 1_000)
                nvrtc.nvrtcDestroyProgram(program)

    def test_cuda_environments_are_the_cpus(self):
        to_host = use_cupy(self)
        rng = np.random.default_rng(1)
        for name, settings in SETTINGS + [(name, {}) for name in sample(among=WITH_TASKS)]:
            with self.subTest(name):
                here, there = (ne.make_vec(name, 9, device=device, **settings) for device in ("cpu", "cuda"))
                assert_array_equal(to_host(there.reset(seed=2**40)[0]), here.reset(seed=2**40)[0])
                for step in range(120):
                    actions = rng.integers(here.single_action_space.n, size=9)
                    *expected, info = here.step(actions)
                    *results, their_info = there.step(actions)
                    for result, wanted in zip(results, expected, strict=True):
                        assert_array_equal(to_host(result), wanted)
                    assert_array_equal(
                        to_host(their_info.get("final_obs", results[0])), info.get("final_obs", expected[0])
                    )
                    if step == 60:
                        there = pickle.loads(pickle.dumps(there))
                assert_array_equal(to_host(there.seeds), here.seeds)
                if here.game.task.has_pilot:
                    assert_array_equal(to_host(there.pilot()), here.pilot())

    def test_cuda_names_what_is_wrong(self):
        to_host = use_cupy(self)
        worlds = ne.load("flappy").worlds(200, device="cuda")
        worlds["autopilot"] = 1
        worlds["velocity"][150] = 0.5
        self.assertRaisesRegex(ne.InvalidError, 'world 150: "velocity" cannot be 0.5', worlds.step, 5)
        self.assertEqual(to_host(worlds["started"]).sum(), 199)
        worlds.reset(np.arange(200) < 10)
        self.assertEqual((to_host(worlds["started"]).sum(), to_host(worlds["autopilot"]).sum()), (189, 200))
        envs = ne.make_vec("flappy", 2, device="cuda")
        envs.reset()
        self.assertRaisesRegex(ne.InvalidError, "world 1: the actions are 0 to 1, not 2", envs.step, [0, 2])

    def test_a_gpu_hands_its_arrays_on_with_no_copy(self):
        if not real_cupy() or jax.default_backend() != "gpu":
            self.skipTest("there is no GPU, so the CUDA source ran only on the CPU")
        envs = ne.make_vec("pong", 64, device="cuda", arrays="jax")
        envs.reset(seed=0)
        self.assertEqual(envs.step(jnp.ones(64, int))[0].device.platform, "gpu")

    def test_jax_environments_are_the_cpus_under_jit_vmap_and_scan(self):
        for name, settings in SETTINGS + [(name, {}) for name in sample(among=WITH_TASKS)]:
            with self.subTest(name):
                env, params = nj.make(name, **settings)
                env = pickle.loads(pickle.dumps(env))
                keys = jax.random.split(jax.random.key(0), (121, 9))
                first, start = jax.vmap(env.reset, (0, None))(keys[0], params)
                _, played = jax.jit(functools.partial(jax.lax.scan, functools.partial(random_step, env, params)))(
                    start, keys[1:]
                )
                envs = ne.make_vec(name, 9, autoreset_mode="Disabled", **settings)
                assert_array_equal(first, envs.reset(options={"seeds": start.seed})[0])
                for actions, seen, seeds, *results in zip(*map(np.asarray, played), strict=True):
                    expected = envs.step(actions)[:4]
                    for result, wanted in zip(results, expected, strict=True):
                        assert_array_equal(result, wanted)
                    assert_array_equal(
                        seen, envs.reset(options={"seeds": seeds, "reset_mask": expected[2] | expected[3]})[0]
                    )
                    self.assertTrue(set(seeds) <= set(settings.get("seeds", envs.game.task.seeds)))
                self.assertTrue(not settings or (played[-1] | played[-2]).any())

    def test_jax_pays_nan_for_an_action_that_the_task_lacks(self):
        env, _ = nj.make("flappy")
        self.assertTrue(np.isnan(env.step(jax.random.key(0), env.start(0)[1], 2)[2]))
        self.assertRaisesRegex(ne.InvalidError, "0 to 255", env.start, 256)
        self.assertTrue(np.isnan(jax.jit(env.start)(256)[0]).all())


def played_by_jax(game, controls, straight=None):
    tick = nj.rules(game, straight=straight)

    def step(state, held):
        state, readouts = tick(state, held)
        return state, jnp.concatenate([state, readouts])

    return jax.lax.scan(step, game.worlds(1).state[0], controls)[1]


def random_step(env, params, state, keys):
    actions = jax.vmap(env.action_space(params).sample)(keys)
    seen, state, *results, info = jax.vmap(env.step, (0, 0, 0, None))(keys, state, actions, params)
    return state, (actions, seen, state.seed, info["final_observation"], *results)
