"""Marabou answers what `prove --vnnlib` asks as `prove` does."""

import subprocess
import sys
import unittest
from pathlib import Path

from command import InDirectory, cart, neuralengine, run


class Marabou(InDirectory):
    def answer(self, always):
        neuralengine("prove", cart("flappy"), "--always", always, "--vnnlib", self.work)
        command = [Path(sys.executable).with_name("Marabou"), "model.onnx", "property.vnnlib", "--prove-unsat"]
        said = subprocess.run(command, cwd=self.work, capture_output=True, text=True, check=True, timeout=300).stdout
        (self.work / "answer.txt").write_text(said)
        return {"sat", "unsat"} & set(said.split("\n"))

    def test_a_true_property(self):
        # With real numbers for inputs, a reset of 0.5 would break it.
        always = "alive && reset < 1 && phase == 100 -> next.phase >= 100"
        self.assertIn("proved", neuralengine("prove", cart("flappy"), "--always", always))
        self.assertEqual(self.answer(always), {"unsat"})

    def test_a_false_property(self):
        always = "!reset -> next.phase >= phase || !alive"
        self.assertEqual(self.answer(always), {"sat"})
        replay = self.work / "found.replay"
        asked = ("prove", cart("flappy"), "--always", always, "--witness", self.work / "answer.txt", "--record", replay)
        self.assertIn("there is a counterexample", neuralengine(*asked, status=1))
        before, after = (run(cart("flappy"), "--replay", replay, "--until", tick)["state"] for tick in (0, 1))
        self.assertLess(after["phase"], before["phase"])


if __name__ == "__main__":
    unittest.main()
