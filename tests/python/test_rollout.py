"""Rollouts, opened by NumPy, against `run`, `render` and the environments."""

import numpy as np
from command import ROOT, InDirectory, cart, neuralengine, run
from numpy.testing import assert_array_equal
from package import WITH_TASKS, ne
from PIL import Image


class Rollout(InDirectory):
    def roll(self, folder, game, *options):
        neuralengine("rollout", cart(game), "-o", self.work / folder, *options)
        arrays = ne.read_rollout(self.work / folder)
        return arrays.index, arrays

    def assert_same(self, one, other):
        self.assertEqual(one.keys(), other.keys())
        for name in one:
            assert_array_equal(one[name], other[name], name, strict=True)

    def test_the_recorded_actions_replay_each_episode(self):
        for name in WITH_TASKS:
            game = ne.load(name).with_task(time_limit=70)
            step = game.task.ticks_per_step
            for policy in ["random"] + ["pilot"] * game.task.has_pilot:
                with self.subTest(name, policy=policy):
                    played = ne.rollout(game, worlds=2, ticks=200 * step, policy=policy)
                    env, world, episodes = ne.make(game), game.worlds(1), 0
                    states, actions, seen = played["states"][1], played["actions"][1], played["observations"][1]
                    ended = True
                    for tick in range(0, 200 * step, step):
                        if ended and tick > 0:
                            self.assertEqual(set(actions[tick : tick + step]), {-1})
                            ended, episodes = None, episodes + 1
                            continue
                        if ended is not False:
                            assert_array_equal(env.reset(options={"seed": played["seeds"][1, tick]})[0], seen[tick])
                        observation, reward, *ends, _ = env.step(actions[tick])
                        assert_array_equal(observation, seen[tick + step])
                        self.assertEqual(reward, played["rewards"][1, tick : tick + step].sum())
                        self.assertEqual(
                            ends, [played[kind][1, tick + step - 1] for kind in ("terminated", "truncated")]
                        )
                        ended = any(ends)
                        for one in range(tick, tick + step):  # The controls are those that the rules got.
                            world.state, world.controls = states[one], played["controls"][1, one]
                            world.step()
                            assert_array_equal(world.state[0], states[one + 1])
                            assert_array_equal(world.readouts[0], played["readouts"][1, one] if game.readouts else [])
                    self.assertGreater(episodes, 1)
                    self.assertGreater(len(set(actions) - {-1}), 1)

    def test_the_command_and_python_record_alike_however_it_is_sharded(self):
        options = ["--worlds", 3, "--ticks", 401, "--size", "40x40", "--seed", 5, "--seeds", "10:20", "--shard-mib", 1]
        index, by_command = self.roll("command", "snake", *options)
        plan = {"worlds": 3, "ticks": 401, "size": (40, 40), "seed": 5, "seeds": range(10, 20)}
        self.assertEqual(len(index["shards"]), 9)
        self.assert_same(by_command, ne.rollout("snake", **plan))
        ne.write_rollout("snake", self.work / "python", **plan, shard_mib=1, threads=2)
        self.assert_same(by_command, ne.read_rollout(self.work / "python"))
        self.assertEqual(ne.read_rollout(self.work / "python").index, index)
        self.assertLessEqual(set(by_command["seeds"].flat), set(range(10, 20)))
        self.assertRaisesRegex(ne.FileError, "already there", ne.write_rollout, "snake", self.work / "python")

    def test_without_seeds_every_entry_follows_by_a_tick(self):
        for name in ("flappy-levels", "snake"):
            _, played = self.roll(name, name, "--worlds", 3, "--ticks", 400)
            worlds = ne.load(name).worlds(3 * 400)
            worlds.state, worlds.controls = np.vstack(played["states"][:, :-1]), np.vstack(played["controls"])
            worlds.step()
            assert_array_equal(worlds.state, np.vstack(played["states"][:, 1:]))
            self.assertGreater(played["terminated"].sum(), 5)
            self.assertEqual(set(played["seeds"][:, -1]), {-1})

    def test_eight_pong_worlds_differ_and_random_play_keeps_to_the_task(self):
        _, arrays = self.roll("pilot", "pong", "--worlds", 8, "--policy", "pilot")
        self.assertEqual(len(np.unique(arrays["states"][:, 500:], axis=0)), 8)
        played = ne.rollout("isles", worlds=8)
        pressed = [
            control["name"]
            for control, used in zip(played.index["controls"], played["controls"].any((0, 1)), strict=True)
            if used
        ]
        self.assertEqual(pressed, ["up", "down", "left", "right", "jump"])

    def test_a_policy_of_your_own(self):
        played = ne.rollout("flappy", worlds=5, ticks=300, policy=lambda seen, _: seen[:, 3] > 0.12)
        assert_array_equal(played["actions"], played["observations"][:, :-1, 3] > 0.12)
        assert_array_equal(played["controls"][..., 0], played["actions"])
        plan = {
            "worlds": 2,
            "ticks": 9,
            "obs": "pixels",
            "size": (8, 6),
            "policy": lambda seen, rng: (seen[:, 3, 4, 0] + rng.integers(2, size=2)) % 2,
        }
        self.assert_same(ne.rollout("pong", **plan), ne.rollout("pong", **plan))
        self.assertRaisesRegex(
            ne.InvalidError, "actions are 0 to 1, not 2", ne.rollout, "flappy", policy=lambda seen, _: [2] * len(seen)
        )
        self.assertRaises(ZeroDivisionError, ne.write_rollout, "flappy", self.work / "cut", policy=lambda *_: 1 / 0)
        self.assertRaisesRegex(ne.FileError, "not a finished rollout", ne.read_rollout, self.work / "cut")

    def test_version_1_opens_and_is_what_no_task_gives(self):
        old = ne.read_rollout(ROOT / "tests/data/version_1/rollout")
        _, new = self.roll("new", "flappy", "--no-task", "--worlds", 2, "--ticks", 30)
        for kind in ("states", "controls", "readouts"):
            assert_array_equal(old[kind], new[kind])

    def test_random_play_is_the_engines_however_it_is_sharded(self):
        options = ["--worlds", 3, "--ticks", 300, "--size", "48x36", "--seed", 5, "--no-task"]
        index, whole = self.roll("whole", "pong", *options)
        pieces, cut = self.roll("cut", "pong", *options, "--shard-mib", 1, "--threads", 2)
        self.assertEqual((len(index["shards"]), len(pieces["shards"])), (1, 6))
        for kind in ("states", "controls", "readouts", "frames"):
            assert_array_equal(whole[kind], cut[kind])
        self.assertFalse(np.array_equal(whole["controls"][1], whole["controls"][2]))

        names = [control["name"] for control in index["controls"]]
        lines = [" ".join(["1", *np.compress(held, names)]) for held in whole["controls"][2]]
        (self.work / "inputs").write_text("\n".join(lines))
        play = [cart("pong"), "--inputs", self.work / "inputs"]
        self.assertEqual(list(whole["states"][2, 300]), list(run(*play)["state"].values()))
        neuralengine("render", *play, "--size", "48x36", "-o", self.work / "last.png")
        assert_array_equal(whole["frames"][2, 300], Image.open(self.work / "last.png"))

    def test_the_pilot_flies_varied_courses(self):
        _, arrays = self.roll("play", "flappy-levels", "--policy", "pilot", "--vary", "seed", "--worlds", 20)
        last = arrays["states"][:, 600]
        self.assertEqual(len(set(last[:, 14])), 20)
        expected = run(cart("flappy-levels"), "--set", f"seed={last[7, 14]:g}", "--hold", "autopilot", "--ticks", 600)
        self.assertEqual(list(last[7]), list(expected["state"].values()))

    def test_each_world_starts_as_a_reset_would_leave_it(self):
        for game, kept in (("sokoban", "level"), ("flappy-levels", "seed")):
            index, arrays = self.roll(game, game, "--vary", kept, "--set", "score=3", "--worlds", 6, "--ticks", 1)
            neuralengine("run", cart(game), "--save", self.work / "start.save")
            starts = [
                dict(zip((one["name"] for one in index["states"]), row, strict=True)) for row in arrays["states"][:, 0]
            ]
            self.assertGreater(len({start[kept] for start in starts}), 1)
            for start in starts:
                play = ["--load", self.work / "start.save", "--set", f"{kept}={start[kept]:g}", "--hold", "reset"]
                self.assertEqual(start, run(cart(game), *play, "--ticks", 1)["state"] | {"score": 3})

    def test_refusals(self):
        self.roll("play", "counter", "--ticks", 2)
        self.assertIn("already there", neuralengine("rollout", cart("pong"), "-o", self.work / "play", status=1))
        no_pilot = neuralengine("rollout", cart("counter"), "-o", self.work / "other", "--policy", "pilot", status=1)
        self.assertIn("the game has no pilot", no_pilot)
        seeds = neuralengine("rollout", cart("pong"), "-o", self.work / "other", "--seeds", "0:70000", status=1)
        self.assertIn("seeds are 0 to 65535", seeds)
        self.assertIn("cannot make", neuralengine("rollout", cart("pong"), "-o", cart("pong") / "x", status=1))
