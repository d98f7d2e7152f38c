"""Imports of ordinary models, against ONNX Runtime."""

import json
import resource
import subprocess

import numpy as np
import onnxruntime
from command import BUILD, FULL, ROOT, InDirectory, run
from onnx_graphs import Graph, RandomGraph

import onnx
from onnx import TensorProto, helper

EXPORTS = sorted((ROOT / "tests/data/onnx").glob("*.onnx"))
ENDINGS = {"ArgMax", "Softmax", "LogSoftmax", "ReduceLogSumExp", "Sigmoid", "Tanh"}
ML = {"domain": "ai.onnx.ml"}
LARGEST = float(np.finfo(np.float32).max)


def normal(*shape):
    return np.random.default_rng(shape).normal(size=shape)


def evaluate(network, inputs):
    values = np.concatenate([inputs, np.zeros(len(network["nodes"]))])

    def total(row):
        sources, weights = np.reshape(row.get("weights", []), (-1, 2)).T
        return np.float32(row.get("bias", 0)) + values[sources.astype(int)] @ np.float32(weights)

    for i, node in enumerate(network["nodes"]):
        values[len(inputs) + i] = max(total(node), 0)
    return [total(output) for output in network["outputs"]]


def without_endings(model):
    """The same model, with the scores before an ending in place of the first output that comes from them."""
    scores = {}
    for node in model.graph.node:
        read = [*node.input, *(name for branch in node.attribute for inner in branch.g.node for name in inner.input)]
        found = [scores[name] for name in read if name in scores and node.op_type != "Shape"]
        if found or node.op_type in ENDINGS:
            scores.update(dict.fromkeys(node.output, found[0] if found else node.input[0]))
    names = dict.fromkeys(scores.get(output.name, output.name) for output in model.graph.output)
    cut = onnx.ModelProto.FromString(model.SerializeToString())
    cut.graph.ClearField("output")
    cut.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    return cut


def limit_time_and_memory():
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    resource.setrlimit(resource.RLIMIT_DATA, (512 << 20, 512 << 20))


class ImportCase(InDirectory):
    def attempt(self, model):
        (self.work / "model.onnx").write_bytes(model.SerializeToString())
        command = [BUILD / "bin/neuralengine", "import", self.work / "model.onnx", "-o", self.work / "net.json"]
        return subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False, preexec_fn=limit_time_and_memory
        )

    def check(self, model, expected=None, centre=0, spread=2, tolerance=2e-5):
        """Gives the network and what the command said."""
        done = self.attempt(model)
        self.assertEqual(done.returncode, 0, done.stderr)
        network = json.loads((self.work / "net.json").read_text())
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = 1
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        runtime = onnxruntime.InferenceSession((expected or model).SerializeToString(), options)
        declared = model.graph.input[0].type.tensor_type
        dice = np.random.default_rng(1)
        for _ in range(8):
            x = dice.normal(centre, spread, [side.dim_value or 1 for side in declared.shape.dim])
            x = np.float32(x).astype(helper.tensor_dtype_to_np_dtype(declared.elem_type))
            theirs = np.concatenate([np.ravel(one) for one in runtime.run(None, {model.graph.input[0].name: x})])
            margin = tolerance * max(1, np.abs(theirs).max())
            np.testing.assert_allclose(evaluate(network, x.ravel()), theirs, rtol=0, atol=margin)
        return network, done.stderr

    def check_each(self, builders, shape=(2, 3), opset=18, **options):
        for name, build in builders.items():
            with self.subTest(name):
                graph = Graph(shape, opset)
                self.check(graph.model(build(graph)), **options)

    def check_refusals(self, cases, shape=(2, 2), opset=18):
        for words, build in cases:
            with self.subTest(words):
                graph = Graph(shape, opset)
                done = self.attempt(graph.model(build(graph)))
                self.assertEqual(done.returncode, 1, done.stderr)
                self.assertIn(words, done.stderr)


class Operators(ImportCase):
    def test_real_exports(self):
        self.assertTrue(EXPORTS)
        for path in EXPORTS:
            with self.subTest(path.name):
                model = onnx.load(path)
                _, said = self.check(model, without_endings(model))
                self.assertEqual("Note:" in said, any(node.op_type in ENDINGS for node in model.graph.node))

    def test_random_graphs(self):
        for seed in range(3000 if FULL else 200):
            with self.subTest(seed=seed):
                self.check(RandomGraph(seed).model())

    def test_operators_that_random_graphs_lack(self):
        rows = {"coefficients": normal(6).tolist(), "intercepts": [1.0, -2.0], "targets": 2}
        self.check_each(
            {
                "Einsum": lambda g: g.Einsum("x", normal(4, 3, 2), equation="bi,kij->jb"),
                "Mean": lambda g: g.Mean("x", g.Relu("x"), normal(3)),
                "Shrink": lambda g: g.Shrink("x", lambd=0.7, bias=0.7),
                "GatherElements": lambda g: g.GatherElements("x", [[2, -3], [1, 1]], axis=1),
                "GatherND": lambda g: [g.GatherND("x", [[1, -1], [0, 1]]), g.GatherND("x", [[[1]]])],
                "ScatterND": lambda g: g.ScatterND("x", [[1]], g.ReduceMax("x", [0])),
                "uneven Split": lambda g: g.Split("x", results=2, axis=1, num_outputs=2)[::-1],
                "sequence": lambda g: g.SequenceAt(g.SplitToSequence("x", 2, axis=1), -1),
                "unbound sequence": lambda g: g.Add(
                    g.SequenceAt(g.SplitToSequence("x", axis=1, keepdims=0), 1), normal(2)
                ),
                "cropping Pad": lambda g: g.Pad("x", [-1, 2], 1.5, [-1]),
                "wrapping Pad": lambda g: g.Pad("x", [1, 2, 0, 1], mode="wrap"),
                "no axes": lambda g: [g.ReduceSum("x"), g.ReduceSum("x", noop_with_empty_axes=1)],
                "Where as LeakyRelu": lambda g: g.Where(g.Greater("x", 0.0), "x", g.Mul("x", 0.1)),
                "Where as Min": lambda g: g.Where(g.Not(g.LessOrEqual("x", 0.3)), 0.3, "x"),
                "Clip by signals": lambda g: g.Clip("x", g.ReduceMean("x", keepdims=0)),
                "Scaler": lambda g: g.Scaler("x", offset=[1.0, 2.0, 3.0], scale=[2.0, -1.0, 0.5], **ML),
                "Imputer": lambda g: g.Imputer("x", imputed_value_floats=[1.0], replaced_value_float=np.nan, **ML),
                "LinearRegressor": lambda g: g.LinearRegressor("x", **rows, **ML),
                "weight norm": lambda g: g.MatMul("x", g.Div(normal(3, 2), g.ReduceL2(normal(3, 2), [0]))),
                "learned gate": lambda g: g.Mul("x", g.Sigmoid(normal(3))),
                "shape of an Exp": lambda g: g.Add("x", g.ConstantOfShape(g.Shape(g.Exp("x")))),
            },
            opset=19,
        )

    def test_constants_are_worked_out_in_their_own_types(self):
        def added(build):
            return lambda g: g.Add("x", g.CastLike(build(g), "x"))

        self.check_each(
            {
                "integer division": added(lambda g: g.Div([7, -7, 49], [2, 2, 49])),
                "remainders": added(lambda g: g.Sub(g.Mod([7, -7, 7], [3, 3, -3]), g.Mod(-7, 3, fmod=1))),
                "float32 product": added(lambda g: g.Cast(g.Mul(10.0, 0.7), to=TensorProto.INT64)),
                "Range": added(lambda g: g.Range(g.Size("x"), 1, -2)),
                "part of a shape": added(lambda g: g.ReduceProd(g.Shape("x", start=-1))),
                "logic": added(lambda g: g.And(g.Equal([1, 2, 3], 2), g.Or(g.Less([1, 2, 3], 3), False))),
                "rounding": added(lambda g: g.Sum(g.Round([0.5, 1.5, -2.6]), g.Floor(-0.5), g.Ceil(0.2))),
                "powers": added(lambda g: g.Pow(g.Sqrt([1.0, 2.0, 3.0]), g.Reciprocal(g.Log(5.0)))),
            }
        )

    def test_integer_inputs(self):
        graph = Graph([1, 3], kind=TensorProto.INT64)
        network, _ = self.check(graph.model(graph.Div(graph.Cast("x", to=TensorProto.FLOAT), 4.0)))
        self.assertEqual(network["inputs"][0]["step"], 1)
        graph = Graph([1, 3], kind=TensorProto.INT64)
        self.assertIn("computes with the inputs as INT64", self.attempt(graph.model(graph.Div("x", 4))).stderr)

    def test_far_bounds_cost_no_precision(self):
        def clipped(low, high):
            return lambda g: g.MatMul(g.Clip(g.Add(g.MatMul("x", normal(3, 4)), normal(4)), low, high), normal(4, 2))

        bounds = [
            (-np.inf, 1.0),
            (0.0, np.inf),
            (-LARGEST, LARGEST),
            (-1e30, 1e9),
            (-1e4, None),
            (None, -1.0),
            (2.0, 1.0),
        ]
        self.check_each({str(pair): clipped(*pair) for pair in bounds})
        self.check_each({"small": lambda g: g.MatMul(g.Clip(g.Mul("x", 1e-4), -10.0, 10.0), normal(3, 2) * 1e4)})
        masked = {"masked": lambda g: g.ReduceMax(g.Add("x", [0.1, -1e9, 0.2]), [1])}
        self.check_each(masked | {"masked out": lambda g: g.ReduceMax(g.Where([False, True, True], "x", -np.inf))})

    def test_far_inputs_cost_no_precision(self):
        self.check_each({"clipped": lambda g: g.MatMul(g.Clip(g.Mul("x", 0.7), -50.0, 50.0), normal(3, 2))}, spread=1e7)
        self.check_each(
            {
                "scaled": lambda g: g.MatMul(g.Div(g.Sub("x", 5e4), 0.3), normal(3, 2)),
                "centred": lambda g: g.MatMul(g.Sub("x", 5e4), normal(3, 2)),
            },
            centre=5e4,
            spread=0.3,
        )

    def test_refusals(self):
        square = normal(2, 2)
        self.check_refusals(
            [
                ('"Conv" node "n0": this operator is not supported', lambda g: g.Conv("x", square)),
                ('"Gelu" node "n0": this operator is not piecewise linear', lambda g: g.Relu(g.Gelu("x"))),
                ('"Mul" node "n1": both factors depend', lambda g: g.Mul("x", g.Relu("x"))),
                ('"Div" node "n0": its divisor depends', lambda g: g.Div(1.0, "x")),
                ("it divides by zero", lambda g: g.Div("x", [1.0, 0.0])),
                ("not finite", lambda g: g.Add("x", np.inf)),
                ("NaN", lambda g: g.Max("x", np.nan)),
                ("a cast to INT64 rounds", lambda g: g.Cast("x", to=TensorProto.INT64)),
                ("a cast to FLOAT16 rounds", lambda g: g.Cast("x", to=TensorProto.FLOAT16)),
                ('"Floor" node "n0"', lambda g: g.Floor("x")),
                ('"Greater" node "n0": a comparison', lambda g: g.Cast(g.Greater("x", 0.0), to=TensorProto.FLOAT)),
                ('"Where" node "n1": it jumps', lambda g: g.Where(g.Greater("x", 1.0), "x", 0.0)),
                ('"Shrink" node "n0": it jumps', lambda g: g.Shrink("x")),
                ("other than NaN jumps", lambda g: g.Imputer("x", imputed_value_floats=[1.0], **ML)),
                ('"Dropout" node "n0": it is in training mode', lambda g: g.Dropout("x", 0.5, True)),
                ("training mode", lambda g: g.BatchNormalization("x", *np.ones((4, 2)), training_mode=1)),
                ("must not depend on the inputs", lambda g: g.PRelu("x", "x")),
                ("there is no index 2", lambda g: g.Gather("x", [2])),
                ("a step of 0", lambda g: g.Slice("x", [0], [1], [0], [0])),
                ("too large to be worked out", lambda g: g.Reshape("x", g.Sub([2**62 + 4], [2**62]))),
            ]
        )


class Endings(ImportCase):
    def test_an_ending_gives_the_scores_and_a_note(self):
        for words, ending in {
            "Softmax, ArgMax": lambda g, y: g.ArgMax(g.Softmax(y), axis=1),
            "LogSoftmax": lambda g, y: g.LogSoftmax(y),
            "Sigmoid, Greater, Cast": lambda g, y: g.Cast(g.Greater(g.Sigmoid(y), 0.5), to=TensorProto.FLOAT),
            "Tanh, Reshape": lambda g, y: g.Reshape(g.Tanh(y), [-1]),
        }.items():
            with self.subTest(words):
                graph = Graph([1, 3])
                scores = graph.MatMul(graph.Relu("x"), normal(3, 4))
                output = ending(graph, scores)
                _, said = self.check(graph.model([output, "x"]), graph.model([scores, "x"]))
                self.assertIn(f'Note: output "{output}" is imported as "scores", the scores before its {words}\n', said)

    def test_joined_endings_give_each_set_of_scores(self):
        graph = Graph([1, 5])
        heads = graph.Split(graph.Relu("x"), [3, 2], results=2, axis=1)
        choices = graph.Concat(*(graph.ArgMax(head, axis=1) for head in heads), axis=1)
        _, said = self.check(graph.model(choices), graph.model(heads))
        self.assertIn('as "scores", "scores2"', said)

    def test_a_linear_classifier_gives_its_scores_once(self):
        graph = Graph([1, 3])
        weights = {"coefficients": normal(9).tolist(), "intercepts": [1.0, 0.0, -1.0], "classlabels_ints": [0, 1, 2]}
        _, scores = graph.LinearClassifier("x", results=2, **weights, **ML)
        outputs = graph.LinearClassifier("x", results=2, post_transform="SOFTMAX", **weights, **ML)
        self.check(graph.model(outputs), graph.model(scores))

    def test_the_command_runs_the_scores(self):
        graph = Graph([1, 2])
        self.attempt(graph.model(graph.Softmax(graph.Abs("x"))))
        readouts = run(self.work / "net.json", "--hold", "x_0=-3,x_1=0.5", "--ticks", 1)["readouts"]
        self.assertEqual(readouts, {"scores_0": 3, "scores_1": 0.5})

    def test_no_layer_is_dropped_with_an_ending(self):
        def middle(first, second):
            return (
                f'"{first}" node "n0": this operator is not piecewise linear, and it does not end the model: "{second}"'
            )

        self.check_refusals(
            [
                (middle("Tanh", "MatMul"), lambda g: g.Softmax(g.MatMul(g.Tanh("x"), normal(2, 2)))),
                (middle("Tanh", "Sigmoid"), lambda g: g.Sigmoid(g.Tanh("x"))),
                (middle("Tanh", "Mul"), lambda g: g.Mul(g.Tanh("x"), 2.0)),
                (middle("Sigmoid", "Mul"), lambda g: g.Mul("x", g.Sigmoid("x"))),
                (middle("Sigmoid", "Sub"), lambda g: g.Sub("x", g.Sigmoid("x"))),
                (middle("Sigmoid", "ReduceSum"), lambda g: g.ReduceSum(g.Sigmoid("x"))),
                (middle("Softmax", "Concat"), lambda g: g.Concat(g.Softmax("x"), "x", axis=0)),
                (middle("ArgMax", "Gather"), lambda g: g.Gather("x", g.ArgMax("x"))),
                ('"ArgMax" node "n0"', lambda g: g.Expand(1.0, g.ArgMax("x", keepdims=0))),
                ('"ReduceLogSumExp" node "n0"', lambda g: g.ReduceLogSumExp("x")),
            ]
        )


def repeated(count, x, layer):
    for _ in range(count):
        x = layer(x)
    return x


class Size(ImportCase):
    """`attempt` allows 10 seconds and 512 MiB."""

    def test_thin_layers_stay_small(self):
        def squeezed(g, x):
            return g.MatMul(g.MatMul(x, normal(5000, 1) / 70), normal(1, 5000))

        for name, build in {
            "low rank": lambda g: squeezed(g, "x"),
            "deep low rank": lambda g: repeated(6, "x", lambda x: squeezed(g, x)),
            "less the mean": lambda g: g.Sub("x", g.ReduceMean("x")),
            "expanded sum": lambda g: g.Expand(g.ReduceMean("x"), [1, 5000]),
        }.items():
            with self.subTest(name):
                graph = Graph([1, 5000])
                network, _ = self.check(graph.model(build(graph)))
                self.assertLess(sum(len(row["weights"]) for row in network["nodes"] + network["outputs"]), 50_000)

    def test_a_small_file_cannot_ask_for_much(self):
        def ones(g, *shape):
            return g.Expand(1.0, list(shape))

        bombs = [
            lambda g: g.Expand("x", [30_000, 1000]),
            lambda g: g.Tile("x", [2**40, 2**40]),
            lambda g: g.ConstantOfShape([30_000_000]),
            lambda g: g.Add("x", ones(g, 20_000, 1)),
            lambda g: g.Pad("x", [0, 0, 0, 30_000_000]),
            lambda g: g.Relu(g.MatMul(g.Expand("x", [100, 1000]), ones(g, 1000, 1000))),
            lambda g: g.MatMul(ones(g, 1400, 1400), ones(g, 1400, 1400)),
            lambda g: g.CumSum(g.Relu(g.Tile("x", [1, 100])), 1),
            lambda g: repeated(40, "x", lambda x: g.Concat(x, x, axis=0)),
            lambda g: repeated(1000, g.Expand("x", [500, 1000]), g.Relu),
            lambda g: repeated(1000, ones(g, 2_000_000), g.Exp),
            lambda g: 2000 * ["x"],
        ]
        self.check_refusals([("over the limit of", bomb) for bomb in bombs], shape=(1, 1000))

    def test_altered_models_are_read_or_refused(self):
        dice = np.random.default_rng(1)
        models = [*map(onnx.load, EXPORTS), *(RandomGraph(seed).model() for seed in range(60))]
        operators = sorted({node.op_type for model in models for node in model.graph.node})
        outcomes = []
        for trial in range(10_000 if FULL else 400):
            model = onnx.ModelProto.FromString(models[trial % len(models)].SerializeToString())
            for _ in range(dice.integers(1, 3)):
                alter(model.graph, operators, dice)
            done = self.attempt(model)
            self.assertIn(done.returncode, (0, 1), f"trial {trial}: {done.stderr}")
            self.assertNotIn("alloc", done.stderr)
            outcomes.append(done.returncode)
        self.assertEqual(set(outcomes), {0, 1})


def alter(graph, operators, dice):
    def one_of(items):
        return items[int(dice.integers(len(items)))]

    def awkward():
        return one_of([0, 1, -1, 2, -2, 3, -5, 1000, 10**6, 2**31, 2**63 - 1, -(2**63)])

    node, change = one_of(graph.node), dice.integers(5)
    if change == 0:
        node.op_type = one_of(operators)
    elif change == 1 and node.input:
        node.input[int(dice.integers(len(node.input)))] = one_of(["", *one_of(graph.node).input])
    elif change == 2 and node.attribute:
        attribute = one_of(node.attribute)
        attribute.i = awkward()
        attribute.ints[:] = [one_of([old, awkward()]) for old in attribute.ints]
    elif change == 3:
        values = np.int64([awkward() for _ in range(dice.integers(5))])
        graph.initializer.append(onnx.numpy_helper.from_array(values, f"added{len(graph.initializer)}"))
        node.input[int(dice.integers(len(node.input) + 1)) :] = [graph.initializer[-1].name]
    else:
        one_of(graph.input[0].type.tensor_type.shape.dim).dim_value = one_of([1, 2, 5, 300, 2**40])
