"""An export plays the same game in another runtime, or fails loudly."""

import importlib.util
import itertools
import json
import unittest

import numpy as np
from command import ROOT, InDirectory, cart, info, neuralengine, onnx_games, run
from test_onnx import session

import onnx
from onnx import numpy_helper

CLAIM = ROOT / "tests/data/cases/claim"


def keeping_bits(count):
    def rounded(values):
        fraction, exponent = np.frexp(values)
        return np.ldexp(np.round(fraction * 2**count) / 2**count, exponent)

    return rounded


def float16_saturating(values):
    return np.float32(np.float16(np.clip(values, -65504, 65504)))


def run_rounding(path, inputs, weights=np.float32, values=np.float32):
    """A runtime that sums in float32, and first rounds the operands of each product."""
    graph = onnx.load(path).graph
    known = {one.name: weights(np.float32(numpy_helper.to_array(one))) for one in graph.initializer}
    known[graph.input[0].name] = np.float32(inputs)
    operations = {
        "Cast": np.float32,
        "Add": np.add,
        "Relu": lambda x: np.fmax(x, 0),  # It loses NaNs, as many do.
        "MatMul": lambda x, matrix: values(x) @ matrix,
        "Concat": lambda *parts: np.hstack(parts),
    }
    with np.errstate(all="ignore"):
        for node in graph.node:
            known[node.output[0]] = operations[node.op_type](*(known[name] for name in node.input))
    return np.hstack([known[output.name] for output in graph.output])


class Safeguards(InDirectory):
    def export(self, target, *flags):
        """Returns the rules, and the inputs of the first tick as the model carries them."""
        neuralengine("export", target, "--to", "onnx", "-o", self.work, *flags)
        notes = session(self.work / "rules.onnx").get_modelmeta().custom_metadata_map
        start = [json.loads(notes[f"neuralengine.initial_{part}"]) for part in ("state", "controls")]
        return self.work / "rules.onnx", np.float32([start[0] + start[1]])

    def first_tick(self, target):
        played = run(target, "--ticks", 1)
        return [*played["state"].values(), *played["readouts"].values()]

    def test_a_runtime_that_rounds_gives_nothing_finite(self):
        bfloat16, tf32 = keeping_bits(8), keeping_bits(11)
        roundings = [(bfloat16, bfloat16), (tf32, tf32), (np.float32, bfloat16), (float16_saturating, np.float32)]
        for name, flags in itertools.product(onnx_games("counter", "flappy"), [(), ("--float32",)]):
            with self.subTest(game=name, flags=flags):
                rules, start = self.export(cart(name), *flags)
                self.assertEqual(list(run_rounding(rules, start)[0]), self.first_tick(cart(name)))
                pixel = np.zeros((1, len(info(cart(name))["state"]) + 4))
                for rounding in roundings:
                    self.assertFalse(np.isfinite(run_rounding(rules, start, *rounding)).any())
                    self.assertFalse(np.isfinite(run_rounding(self.work / "picture.onnx", pixel, *rounding)).any())

    def test_a_poisoned_state_stays_poisoned(self):
        for name, poison in itertools.product(onnx_games("flappy", "pong"), [np.inf, np.nan]):
            rules, start = self.export(cart(name))
            start[0, : len(info(cart(name))["state"])] = poison
            self.assertFalse(np.isfinite(run_rounding(rules, start)).any())

    def test_a_network_that_needs_double_gets_it_or_nothing(self):
        rules, start = self.export(CLAIM)
        self.assertEqual(session(rules).run(None, {"state_and_controls": start})[0], [[3]])
        self.assertFalse(np.isfinite(run_rounding(rules, start)).any())
        for flag in ("--float32", "--chain"):
            refusal = neuralengine("export", CLAIM, "--to", "onnx", "-o", self.work, flag, status=1)
            self.assertIn("to export it in double", refusal)

    def test_a_trained_function_may_be_in_float32(self):
        for flag in ("--float32", "--chain"):
            self.export(ROOT / "lab/trained/lighting.json", flag)

    def test_zeros_and_a_reset_give_kept_state_its_initial_value(self):
        for flags in [(), ("--float32",), ("--chain",)]:
            rules, start = self.export(cart("catch"), *flags)
            zeros = np.zeros_like(start)
            zeros[0, -1] = 1
            state = session(rules).run(None, {"state_and_controls": zeros})[0][0]
            self.assertEqual(list(state), list(run(cart("catch"))["state"].values()))

    @unittest.skipUnless(importlib.util.find_spec("openvino"), "OpenVINO is not installed; scripts/verify installs it")
    def test_openvino(self):
        import openvino

        core = openvino.Core()
        rules, start = self.export(cart("flappy"))
        trace = neuralengine("run", cart("flappy"), "--hold", "autopilot", "--ticks", 300, "--trace")
        played = [json.loads(line) for line in trace.splitlines()]
        start[0, -1] = 1  # the autopilot

        def outcome(model, **settings):
            compiled, inputs = core.compile_model(model, "CPU", settings), start.copy()
            ticks = set()
            for tick in played:
                state = compiled(inputs)["next_state"]
                is_right = list(state[0]) == list(tick["state"].values())
                ticks.add("right" if is_right else "wrong" if np.isfinite(state).any() else "poisoned")
                inputs[:, : state.shape[1]] = state
            return ticks

        self.assertEqual(outcome(rules, INFERENCE_PRECISION_HINT="f32"), {"right"})
        for precision in ("bf16", "f16"):  # It rounds only on a CPU that has these.
            self.assertIn(outcome(rules, INFERENCE_PRECISION_HINT=precision), [{"right"}, {"poisoned"}])
        for flags in [(), ("--float32",)]:  # Saving compresses the weights to float16.
            openvino.save_model(core.read_model(self.export(cart("flappy"), *flags)[0]), self.work / "saved.xml")
            self.assertIn(outcome(self.work / "saved.xml"), [{"right"}, {"poisoned"}])
