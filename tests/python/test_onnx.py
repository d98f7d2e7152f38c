"""Exports and imports, against ONNX Runtime."""

import json
import os
import unittest
from pathlib import Path

import numpy as np
import onnxruntime
from command import FULL, InDirectory, cart, info, neuralengine, onnx_games, run
from PIL import Image

import onnx
from onnx import TensorProto, helper, numpy_helper

FOUR = {"MatMul", "Add", "Relu", "Concat"}
KINDS = {(): FOUR | {"Cast"}, ("--float32",): FOUR, ("--chain",): FOUR - {"Concat"}}


def session(path):
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options)


class Export(InDirectory):
    def check_model(self, path, operators):
        model = onnx.load(path)
        onnx.checker.check_model(model, full_check=True)
        self.assertEqual((model.ir_version, model.opset_import[0].version), (7, 13))
        self.assertLessEqual({node.op_type for node in model.graph.node}, operators)
        return json.loads(model.metadata_props[0].value)

    def check_pixels(self, name, folder, described):
        """512 pixels, in the middle of play."""
        play = ["--hold", info(cart(name))["controls"][0]["name"], "--ticks", 50]
        neuralengine("render", cart(name), *play, "--size", "32x16", "-o", folder / "frame.png")
        state = run(cart(name), *play)["state"]
        rows = np.tile(np.float32([state.get(one["name"], 0) for one in described["inputs"]]), (512, 1))
        width, height = described["logicalSize"]
        scale = max(width / 32, height / 16)
        row, column = np.divmod(np.arange(512), 32)
        for axis, at in enumerate([width / 2 + (column - 15.5) * scale, height / 2 + (row - 7.5) * scale]):
            declared = described["inputs"][axis]
            rows[:, axis] = np.clip(at // declared["step"] * declared["step"], declared["min"], declared["max"])
        rgb = np.floor(np.clip(session(folder / "picture.onnx").run(["rgb"], {"inputs": rows})[0], 0, 255) + 0.5)
        difference = np.abs(rgb - np.array(Image.open(folder / "frame.png")).reshape(512, 3)).max()
        self.assertLessEqual(difference, 0 if info(cart(name))["proved"] else 1)

    def test_every_game(self):
        for name in onnx_games("flappy", "lift"):
            play = self.work / name
            # Half of the worlds start anywhere in the declared states.
            anywhere = ",".join(state["name"] for state in info(cart(name))["state"])
            arrays = []
            for folder, vary in ((play / "a", []), (play / "b", ["--vary", anywhere])):
                neuralengine("rollout", cart(name), "-o", folder, "--worlds", 20, "--ticks", 250 if FULL else 50, *vary)
                arrays.append({path.name.split("-")[0]: np.load(path) for path in folder.glob("*.npy")})
            both = {kind: np.concatenate([one[kind] for one in arrays]) for kind in arrays[0]}
            inputs = np.concatenate([both["states"][:, :-1], both["controls"]], 2)
            expected = [both["states"][:, 1:], *([both["readouts"]] if "readouts" in both else [])]
            for flags, operators in KINDS.items():
                with self.subTest(game=name, flags=flags):
                    neuralengine("export", cart(name), "--to", "onnx", "-o", play, *flags)
                    self.check_model(play / "rules.onnx", operators)
                    rows = inputs.reshape(-1, inputs.shape[2])
                    got = session(play / "rules.onnx").run(None, {"state_and_controls": rows})
                    for theirs, ours in zip(got, expected, strict=True):
                        np.testing.assert_array_equal(theirs, ours.reshape(theirs.shape))
                    self.check_pixels(name, play, self.check_model(play / "picture.onnx", operators))

    def test_flappy_starts_from_zeros_and_a_reset(self):
        neuralengine("export", cart("flappy"), "--to", "onnx", "-o", self.work)
        flappy = session(self.work / "rules.onnx")
        state = np.zeros((1, 14))
        for controls in [[0, 1, 0]] + 600 * [[0, 0, 1]]:
            state = flappy.run(None, {"state_and_controls": np.float32(np.hstack([state, [controls]]))})[0]
        expected = run(cart("flappy"), "--hold", "autopilot", "--ticks", 600)["state"]
        self.assertEqual(list(state[0]), list(expected.values()))


class Import(InDirectory):
    def check(self, path):
        neuralengine("import", path, "-o", self.work / "net.json")
        names = [one["name"] for one in info(self.work / "net.json")["controls"]]
        runtime, dice = session(path), np.random.default_rng(1)
        for _ in range(10):
            feed = {
                one.name: np.float32(dice.uniform(-1, 1, [side if isinstance(side, int) else 1 for side in one.shape]))
                for one in runtime.get_inputs()
            }
            flat = np.concatenate([value.ravel() for value in feed.values()])
            held = ",".join(f"{name}={value:.9g}" for name, value in zip(names, flat, strict=True))
            ours = list(run(self.work / "net.json", "--hold", held, "--ticks", 1)["readouts"].values())
            theirs = np.concatenate([value.ravel() for value in runtime.run(None, feed)])
            # ONNX Runtime sums in float32, which is itself off by more than 1e-4 on outputs in the hundreds.
            np.testing.assert_allclose(ours, theirs, rtol=1e-6, atol=1e-4)

    def model(self, nodes, shape, constants, **options):
        dice = np.random.default_rng(2)
        graph = helper.make_graph(
            nodes,
            "test",
            [helper.make_tensor_value_info("x", TensorProto.FLOAT, shape)],
            [helper.make_tensor_value_info("y", TensorProto.FLOAT, None)],
            [numpy_helper.from_array(np.float32(dice.normal(size=size)), name) for name, size in constants.items()],
        )
        model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
        onnx.save(model, self.work / "model.onnx", **options)
        return self.work / "model.onnx"

    @unittest.skipUnless("NEURALENGINE_ONNX_MODELS" in os.environ, "NEURALENGINE_ONNX_MODELS names no directory")
    def test_published_models(self):
        paths = sorted(Path(os.environ["NEURALENGINE_ONNX_MODELS"]).glob("*.onnx"))
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path.name):
                self.check(path)

    def test_every_operator_with_data_stored_apart(self):
        node = helper.make_node
        nodes = [
            node("Sub", ["mean", "x"], ["centred"]),
            node("MatMul", ["left", "centred"], ["stacked"]),
            node("Constant", [], ["shape"], value_ints=[0, -1, 2]),
            node("Reshape", ["stacked", "shape"], ["reshaped"]),
            node("Cast", ["reshaped"], ["double"], to=TensorProto.DOUBLE),
            node("Cast", ["double"], ["single"], to=TensorProto.FLOAT),
            node("Relu", ["single"], ["hidden"]),
            node("Concat", ["hidden", "single", "extra"], ["joined"], axis=-1),
            node("Flatten", ["joined"], ["flat"], axis=2),
            node("Gemm", ["flat", "w", "b"], ["mixed"], transA=1, transB=1, alpha=0.5, beta=-2.0),
            node("Constant", [], ["half"], value=numpy_helper.from_array(np.float32(0.5))),
            node("Add", ["half", "mixed"], ["raised"]),
            node("MatMul", ["raised", "vector"], ["product"]),
            node("Identity", ["product"], ["y"]),
        ]
        constants = {"mean": [3, 1], "left": [2, 3], "extra": [1, 8, 1], "w": [3, 8], "b": [3], "vector": [3]}
        self.check(self.model(nodes, ["batch", 2, 3, 4], constants, save_as_external_data=True, size_threshold=0))

    def test_refusals_name_the_operator_and_the_node(self):
        for node, words in [
            (helper.make_node("Erf", ["x"], ["y"], "/head/act"), '"Erf" node "/head/act": this operator'),
            (helper.make_node("MatMul", ["x", "x"], ["y"], "square"), '"MatMul" node "square": both factors'),
            (helper.make_node("Add", ["x", "w"], ["y"]), '"Add" node 0, giving "y": the shapes [2, 2] and [3]'),
            (helper.make_node("Cast", ["x"], ["y"], to=TensorProto.INT32), "a cast to INT32"),
        ]:
            path = self.model([node], [2, 2], {"w": [3]})
            self.assertIn(words, neuralengine("import", path, "-o", self.work / "net.json", status=1))
        self.assertIn("not an ONNX model", neuralengine("import", cart("pong"), "-o", self.work / "net.json", status=1))
        self.assertFalse((self.work / "net.json").exists())
