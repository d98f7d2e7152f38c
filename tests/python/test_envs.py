"""The environments, against Gymnasium's own checker and wrappers, and against the games' plain worlds."""

import copy
import pickle
import unittest
import warnings

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from numpy.testing import assert_allclose, assert_array_equal
from package import WITH_TASKS, column, ne


def first_episodes(envs, choose, steps):
    """The return of each world's first episode, and whether it terminated."""
    seen, _ = envs.reset(seed=0)
    returns, is_over, ended = np.zeros(envs.num_envs), np.zeros(envs.num_envs, bool), np.zeros(envs.num_envs, bool)
    for _ in range(steps):
        seen, rewards, terminated, truncated, _ = envs.step(choose(seen))
        returns += rewards * ~is_over
        ended |= terminated & ~is_over
        is_over |= terminated | truncated
    return returns, ended


class Gymnasium(unittest.TestCase):
    def test_every_game_passes_the_checker_with_no_warning(self):
        for name in ne.games():
            for settings in ({}, {"obs": "pixels", "size": (40, 30), "grey": True, "stack": 2}):
                with self.subTest(name, **settings), warnings.catch_warnings(action="error"):
                    check_env(ne.make(name, render_mode="rgb_array", **settings))

    def test_the_games_are_registered(self):
        self.assertEqual(gymnasium.make("neuralengine/FlappyLevels-v0").unwrapped.game.id, "flappy-levels")
        self.assertEqual(
            gymnasium.make("neuralengine/Game-v0", game="pong", obs="pixels").observation_space.shape, (84, 84, 3)
        )
        envs = gymnasium.make_vec("neuralengine/Pong-v0", 3, max_episode_steps=2)
        self.assertIsInstance(envs, ne.VectorEnv)
        self.assertIs(envs.metadata["autoreset_mode"], AutoresetMode.SAME_STEP)
        self.assertIn(envs.reset()[0], envs.observation_space)
        self.assertEqual([envs.step(envs.action_space.sample())[3].all() for _ in range(2)], [False, True])
        self.assertEqual(gymnasium.make_vec(ne.make_vec("pong", 5).spec).num_envs, 5)

    def test_each_reset_mode_is_gymnasiums_own_over_single_worlds(self):
        rng = np.random.default_rng(0)
        for mode in AutoresetMode:
            for settings in ({"time_limit": 15}, {"obs": "pixels", "size": (9, 12), "stack": 3}):
                ours = ne.make_vec("flappy-levels", 5, autoreset_mode=mode, frame_skip=4, **settings)
                theirs = SyncVectorEnv(
                    [lambda s=settings: ne.make("flappy-levels", frame_skip=4, **s)] * 5, autoreset_mode=mode
                )
                assert_array_equal(ours.reset(seed=7)[0], theirs.reset(seed=7)[0])
                ends = 0
                for _ in range(100):
                    actions = rng.random(5) < 0.1
                    *results, info = ours.step(actions)
                    *expected, their_info = theirs.step(actions.astype(int))
                    for result, wanted in zip(results, expected, strict=True):
                        assert_array_equal(result, wanted)
                    ended = results[2] | results[3]
                    ends += ended.sum()
                    if mode is AutoresetMode.SAME_STEP and ended.any():
                        assert_array_equal(info["_final_obs"], their_info["_final_obs"])
                        assert_array_equal(info["final_obs"][ended], np.stack(their_info["final_obs"][ended]))
                    if mode is AutoresetMode.DISABLED and ended.any():
                        assert_array_equal(*(envs.reset(options={"reset_mask": ended})[0] for envs in (ours, theirs)))
                self.assertGreater(ends, 10)

    def test_skipping_and_stacking_are_gymnasiums(self):
        rng = np.random.default_rng(0)
        for name in ("flappy", "snake"):
            ours, plain = ne.make(name, frame_skip=7), ne.make(name)
            stacked, theirs = ne.make(name, stack=3), gymnasium.wrappers.FrameStackObservation(ne.make(name), 3)
            for seed in range(12):
                ours.reset(seed=seed), plain.reset(seed=seed)
                assert_array_equal(stacked.reset(seed=seed)[0], theirs.reset(seed=seed)[0])
                ended = False
                while not ended:
                    action, total = int(rng.integers(2)), 0
                    for _ in range(7):
                        if not ended:
                            seen, reward, ended, _, _ = plain.step(action)
                            assert_array_equal(stacked.step(action)[0], theirs.step(action)[0])
                            total += reward
                    skipped = ours.step(action)
                    assert_array_equal(skipped[0], seen)
                    self.assertEqual(skipped[1:3], (total, ended))
                assert_array_equal(ours.state, plain.state)

    def test_a_copy_plays_on_alike_and_apart(self):
        for env in (ne.make("flappy-levels", stack=2), ne.make_vec("flappy-levels", 4, autoreset_mode="NextStep")):
            env.reset(seed=3)
            action = env.action_space.sample() * 0
            for _ in range(38):
                env.step(action)
            copies = [pickle.loads(pickle.dumps(env)), copy.deepcopy(env)]
            played = [[one.step(action)[0] for _ in range(90)] + [one.reset()[0]] for one in (env, *copies)]
            assert_array_equal(played[1], played[0])
            assert_array_equal(played[2], played[0])

    def test_results_reach_jax_as_its_own_arrays(self):
        import jax

        envs, plain = ne.make_vec("pong", 4, arrays="jax"), ne.make_vec("pong", 4)
        self.assertIsInstance(envs.reset(seed=0)[0], jax.Array)
        plain.reset(seed=0)
        assert_array_equal(envs.step(jax.numpy.ones(4, int))[0], plain.step([1] * 4)[0])

    def test_mistakes_are_named_and_change_nothing(self):
        envs = ne.make_vec("pong", 2)
        self.assertRaisesRegex(ne.InvalidError, "call reset", envs.step, [0, 0])
        envs.reset(seed=0)
        before = envs.state.copy()
        for actions, words in [
            ([0, 3], "world 1: the actions are 0 to 2, not 3"),
            ([-1, 0], "not -1"),
            ([0], r"shape \(2,\)"),
            ([0.5, 1], "integers"),
        ]:
            self.assertRaisesRegex(ne.InvalidError, words, envs.step, actions)
        self.assertRaisesRegex(ne.InvalidError, "no seed 65536", envs.reset, options={"seeds": [0, 65_536]})
        assert_array_equal(envs.state, before)
        for settings, words in [
            ({"obs": "ram"}, "unknown obs"),
            ({"frameskip": 2}, "unknown option 'frameskip'.*frame_skip"),
            ({"seeds": range(70_000)}, "seeds are 0 to 65535"),
            ({"seeds": 5}, "range"),
            ({"stack": 0}, "stack"),
            ({"obs": "pixels", "size": 84}, "width, height"),
            ({"obs": "pixels", "size": (20_000, 1)}, "16384"),
            ({"grey": True}, "pixels"),
            ({"device": "tpu"}, "unknown device"),
            ({"autoreset_mode": "x"}, "SameStep"),
        ]:
            with self.assertRaisesRegex(ne.InvalidError, words):
                ne.make_vec("pong", 2, **settings)
        self.assertRaisesRegex(ne.UnsupportedError, "no pilot", ne.make("snake").pilot)


class Tasks(unittest.TestCase):
    def test_seeds_give_different_worlds_and_stay_in_their_range(self):
        for name in WITH_TASKS:
            seeds = ne.load(name).task.seeds
            envs = ne.make_vec(name, min(len(seeds), 4_096))
            assert_array_equal(envs.reset(seed=0)[1]["seed"], range(envs.num_envs))
            self.assertEqual(len(np.unique(envs.state, axis=0)), envs.num_envs, name)
            self.assertGreater(len(seeds), 1)
        envs, met = ne.make_vec("flappy-levels", 8, seeds=range(100, 150), time_limit=1), set()
        envs.reset(seed=1)
        for _ in range(100):
            envs.step([0] * 8)
            assert_array_equal(envs.state[:, column("flappy-levels", "seed")], envs.seeds)
            met |= set(envs.seeds)
        self.assertEqual(met, set(range(100, 150)))

    def test_pong_is_its_plain_worlds_with_the_serve_pressed(self):
        envs, worlds = ne.make_vec("pong", 16, autoreset_mode="Disabled"), ne.load("pong").worlds(16)
        envs.reset(seed=5)
        worlds.state = envs.state
        low, high = np.array(envs.game.task.ranges).T
        rng, is_playing = np.random.default_rng(0), np.ones(16, bool)
        for _ in range(1_500):
            actions = rng.integers(3, size=16)
            lead = worlds["score"] - worlds["rival_score"]
            worlds["up"], worlds["down"] = actions == 1, actions == 2
            worlds["serve"] = (worlds["in_play"] == 0) & (worlds["serve_was_down"] == 0)
            worlds.step()
            seen, rewards, terminated, _, _ = envs.step(actions)
            assert_array_equal(envs.state, worlds.state)
            assert_allclose(seen, 2 * (worlds.state[:, :6] - low) / (high - low) - 1, atol=1e-6)
            assert_array_equal(rewards[is_playing], (worlds["score"] - worlds["rival_score"] - lead)[is_playing])
            assert_array_equal(terminated, np.maximum(worlds["score"], worlds["rival_score"]) == 9)
            is_playing &= ~terminated
        self.assertLess(is_playing.sum(), 4)

    def test_the_same_action_twice_moves_twice(self):
        for name, state, action, stride in [
            ("sokoban", "player", "left", -1),
            ("snake", "m1", "left", -1),
            ("console", "m81", "left", -1),
        ]:
            env = ne.make(name)
            env.reset(options={"seed": 0 if name == "sokoban" else 5})
            places = [env.state[column(name, state)]]
            for _ in range(3):
                env.step(env.game.task.actions.index(action))
                places.append(env.state[column(name, state)])
            assert_array_equal(np.diff(places), [stride] * 3, name)

    def test_a_crash_is_paid_once_in_a_step_of_several_ticks(self):
        returns, ended = first_episodes(ne.make_vec("snake", 1), lambda _: [1], 8)
        self.assertEqual((returns[0], ended[0]), (-1, True))

    def test_the_pilots_do_their_tasks_by_the_actions_alone(self):
        for name, steps, least, ends in [
            ("flappy", 900, 10, False),
            ("pong", 9_000, 1, True),
            ("isles", 900, 4, True),
            ("cup-pong", 1_500, 6, True),
            ("platformer", 1_500, 500, True),
            ("rocks", 900, 500, False),
            ("dungeon", 4_000, 14, True),
        ]:
            envs = ne.make_vec(name, 6)
            returns, ended = first_episodes(envs, lambda _, envs=envs: envs.pilot(), steps)
            self.assertGreaterEqual(returns.min(), least, name)
            self.assertEqual(ended.mean() >= 0.5, ends, name)

    def test_python_overrides_each_part(self):
        game = ne.load("flappy").with_task(
            actions=["flap", [], {"flap": 1, "autopilot": 1}],
            reward=lambda tick: 0.1 * (tick.velocity < 0) - abs(tick.change(tick.bird_y)) / 16 + 3 * tick.flapped,
            end=lambda tick: (tick.bird_y <= 1_000) | ~tick.alive,
            observation=lambda tick: {
                "y": ne.clip(tick["bird_y"] // 16, 0, 320),
                "is_low": ne.where(tick.bird_y > 4_000, 2, 0),
            },
            start=lambda seed: {"bird_y": 4_000 + 100 * seed},
            seeds=3,
            time_limit=500,
        )
        self.assertEqual(
            game.task,
            ne.Task(("flap", "idle", "flap autopilot"), ("y", "is_low"), ((0, 320), (0, 2)), range(3), 1, 500, False),
        )
        env = ne.make(pickle.loads(pickle.dumps(game)), scaled=False)
        env.reset(seed=2)
        self.assertEqual(env.state[0], 4_206)  # after the tick that takes off
        for step in range(500):
            before = env.state[0]
            seen, reward, ended, _, _ = env.step(step % 3 // 2)
            y, velocity = env.state[:2]
            self.assertAlmostEqual(reward, 0.1 * (velocity < 0) - abs(y - before) / 16 + 3 * (step % 3 < 2), delta=2e-4)
            self.assertEqual((list(seen), ended), ([min(y // 16, 320), 2 * (y > 4_000)], y <= 1_000))
            if ended:
                break
        self.assertTrue(ended)
        for name, ticks in [("snake", 4), ("platformer", 1), ("sokoban", 2)]:
            self.assertEqual(ne.load(name).with_task(actions=ne.load(name).task.actions[1:]).task.ticks_per_step, ticks)
        self.assertEqual(ne.load("pong").with_task(observation=["ball_y"]).task.actions, ("idle", "up", "down"))

    def test_signals_work_out_what_numpy_does(self):
        formulas = [
            lambda x: (x / 10 >= 31) + 2 * (x / 5 == 62),
            lambda x: (x > 0.1) & (x < 320.5) | (x == 400.5),
            lambda x: x * 0.0003,
            lambda x: 0.25 - x / 5_000,
            lambda x: (x - 320) ** 2 // 7 % 9,
            lambda x: (x != 3) * -abs(x - 9.5),
        ]
        game = ne.load("pong").with_task(
            observation=lambda tick: {str(i): f(tick.ball_x) for i, f in enumerate(formulas)}
        )
        envs, xs = ne.make_vec(game, 641, scaled=False), np.arange(641.0)
        envs.state[:, 0] = xs
        assert_allclose(envs._episodes.observe().T, [formula(xs) for formula in formulas], atol=2e-5, rtol=0)
        rocks = ne.load("rocks")
        self.assertEqual(rocks.with_task(actions=rocks.task.actions).task.actions, rocks.task.actions)

    def test_a_wrong_override_is_named(self):
        for parts, words in [
            ({"reward": lambda tick: tick.scoer}, "unknown state or event 'scoer'.*'score'"),
            ({"reward": lambda tick: 1 if tick.alive else 0}, "no value until the game runs"),
            ({"reward": lambda tick: 1e-7 * tick.alive}, "too fine"),
            ({"reward": "score"}, "must be a function"),
            ({"actions": ["jump"]}, '^the task: the action "jump": unknown control'),
            ({"actions": [{"flap": 2}]}, "cannot be 2"),
            ({"observation": ["scored"]}, "not on an event"),
            ({"start": lambda seed: {"alive": seed}, "seeds": 5}, '^"alive" would start at'),
            ({"seeds": 5}, "pass a range to make"),
            ({"start": lambda seed: {"score": seed}}, "give `start` with `seeds`"),
            ({"reward": lambda tick: tick.score & 1}, "take conditions"),
            ({"reward": lambda tick: None}, "expected a signal or a number"),
        ]:
            with self.assertRaisesRegex(ne.InvalidError, words):
                ne.load("flappy").with_task(**parts)


class Pixels(unittest.TestCase):
    def test_filtering_is_the_mean_of_a_larger_frame(self):
        envs = ne.make_vec("flappy", 7, obs="pixels", size=(30, 42), threads=2)
        grey = ne.make_vec("flappy", 7, obs="pixels", size=(30, 42), grey=True)
        envs.reset(seed=0), grey.reset(seed=0)
        for _ in range(60):
            actions = envs.pilot()
            seen, dull = envs.step(actions)[0], grey.step(actions)[0]
            large = np.stack([envs.game.frame(state, (120, 168)) for state in envs.state])
            means = (large.reshape(7, 42, 4, 30, 4, 3).sum((2, 4)) + 8) // 16
            assert_array_equal(seen, means)
            assert_array_equal(dull[..., 0], (means @ [77, 150, 29] + 128) // 256)

    def test_the_ball_is_never_lost_at_42_pixels(self):
        states = ne.rollout("pong", worlds=4, ticks=400, policy="pilot")["states"].reshape(-1, 10)
        states = states[(states[:, column("pong", "in_play")] == 1) & (abs(states[:, 0] - 320) < 240)]
        lost = {}
        for samples in (1, None):
            envs = ne.make_vec("pong", len(states), obs="pixels", size=(42, 42), samples=samples)
            envs.state[:] = states
            shown = envs._episodes.observe()
            envs.state[:, :3] = 0, 23, 0  # The ball is in a corner.
            lost[samples] = (shown == envs._episodes.observe())[:, :, 2:].all((1, 2, 3)).mean()
        self.assertGreater(lost[1], 0.05)
        self.assertEqual(lost[None], 0)
