"""check, solve and prove in the package; and a verifier's problem in ONNX Runtime."""

import re
import unittest

import numpy as np
import onnxruntime
from command import ROOT, InDirectory, cart, neuralengine, run
from package import column, ne


def played(name, play):
    world = ne.load(name).worlds(1)
    world.state = play.start
    for controls in play.controls:
        world.controls = controls
        world.step()
    return world


class Questions(InDirectory):
    def test_check(self):
        self.assertTrue(ne.check("dungeon"))
        self.assertTrue(ne.check(cart("isles-sunset")).picture.stops_at_head)
        old = ne.check(ROOT / "tests/data/version_1/flappy.cart")
        self.assertFalse(old)
        self.assertRegex(old.rules.failure, r"^(nodes|outputs)\[")

    def test_solve(self):
        found = ne.solve("sokoban", "solved", start={"level": 2})
        self.assertEqual(found.verdict, "shortest")
        world = played("sokoban", found.play)
        self.assertEqual((world["solved"][0], world["moves"][0]), (1, found.moves))
        found.play.save(self.work / "level.replay")
        self.assertEqual(run(cart("sokoban"), "--replay", self.work / "level.replay")["tick"], found.play.ticks)
        self.assertFalse(ne.solve("sokoban", "solved", within=3))
        self.assertEqual(ne.solve("sokoban", "level == 0").play.controls.shape, (0, 5))

    def test_a_search_can_be_interrupted(self):
        def interrupt(progress):
            self.assertGreater(progress.positions, 0)
            raise KeyboardInterrupt

        with self.assertRaises(KeyboardInterrupt):
            ne.solve("parkour", "score == 999", progress=interrupt)

    def test_prove(self):
        self.assertTrue(ne.prove("snake"))
        self.assertTrue(ne.prove("flappy", "best >= score", reachable=True))
        tick = ne.prove("flappy", "best >= score")
        self.assertEqual(tick.verdict, "refuted")
        self.assertLess(tick.values["best"], tick.values["score"])
        self.assertEqual(tick.play.start[column("flappy", "best")], tick.values["best"])
        crash = ne.prove("flappy", "alive", within=200, start={"bird_y": 8000})
        self.assertEqual((crash.verdict, played("flappy", crash.play)["alive"][0]), ("refuted", 0))

    def test_mistakes(self):
        for words, call in {
            "unknown name": lambda: ne.solve("sokoban", "won"),
            "unknown state": lambda: ne.solve("sokoban", "solved", start={"levle": 1}),
            "cannot be 7": lambda: ne.solve("sokoban", "solved", start={"level": 7}),
            "within must be": lambda: ne.solve("sokoban", "solved", within=-1),
            "give a property": lambda: ne.prove("flappy", reachable=True),
            "over time": lambda: ne.prove("flappy", "alive", lemmas=["started"]),
        }.items():
            with self.subTest(words), self.assertRaisesRegex(ne.InvalidError, words):
                call()

    def test_a_verifiers_model_gives_witnesses_that_the_engine_confirms(self):
        asked = ("prove", cart("flappy"), "--always", "next.score >= score")
        neuralengine(*asked, "--vnnlib", self.work)
        count = len(re.findall("declare-const X_", (self.work / "property.vnnlib").read_text()))
        digits = np.random.default_rng(1).integers(0, 2, (20, count)).astype(np.float32)
        (outputs,) = onnxruntime.InferenceSession(self.work / "model.onnx").run(None, {"inputs": digits})
        self.assertEqual(set(outputs[:, 0] >= 0), {False, True})
        for inputs, (margin,) in zip(digits, outputs, strict=True):
            (self.work / "answer.txt").write_text("\n".join(f"(X_{i} {x})" for i, x in enumerate(inputs)))
            said = neuralengine(*asked, "--witness", self.work / "answer.txt", status=1)
            self.assertEqual("there is a counterexample" in said, margin >= 0)


if __name__ == "__main__":
    unittest.main()
