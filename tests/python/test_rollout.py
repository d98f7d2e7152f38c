"""Rollouts, opened by NumPy, against `run` and `render`."""

import json

import numpy as np
from command import InDirectory, cart, neuralengine, run
from PIL import Image


class Rollout(InDirectory):
    def roll(self, folder, game, *options):
        """Puts the shards together again."""
        neuralengine("rollout", cart(game), "-o", self.work / folder, *options)
        index = json.loads((self.work / folder / "rollout.json").read_text())
        last, arrays = index["shards"][-1], {}
        for shard in index["shards"]:
            for path in (self.work / folder).glob(f"*-{shard['number']}.npy"):
                part = np.load(path)
                size = (last["first_world"] + last["worlds"], last["first_tick"] + last["ticks"] + 1, *part.shape[2:])
                whole = arrays.setdefault(path.name.split("-")[0], np.zeros(size, part.dtype))
                whole[shard["first_world"] :, shard["first_tick"] :][: part.shape[0], : part.shape[1]] = part
        return index, arrays

    def test_random_play_is_the_engines_however_it_is_sharded(self):
        options = ["--worlds", 3, "--ticks", 300, "--size", "48x36", "--seed", 5]
        index, whole = self.roll("whole", "pong", *options)
        pieces, cut = self.roll("cut", "pong", *options, "--shard-mib", 1, "--threads", 2)
        self.assertEqual((len(index["shards"]), len(pieces["shards"])), (1, 6))
        for kind in ("states", "controls", "readouts", "frames"):
            np.testing.assert_array_equal(whole[kind], cut[kind])
        self.assertFalse(np.array_equal(whole["controls"][1], whole["controls"][2]))

        names = [control["name"] for control in index["controls"]]
        lines = [" ".join(["1", *np.compress(held, names)]) for held in whole["controls"][2, :300]]
        (self.work / "inputs").write_text("\n".join(lines))
        play = [cart("pong"), "--inputs", self.work / "inputs"]
        self.assertEqual(list(whole["states"][2, 300]), list(run(*play)["state"].values()))
        neuralengine("render", *play, "--size", "48x36", "-o", self.work / "last.png")
        np.testing.assert_array_equal(whole["frames"][2, 300], Image.open(self.work / "last.png"))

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
        self.assertIn("cannot make", neuralengine("rollout", cart("pong"), "-o", cart("pong") / "x", status=1))
