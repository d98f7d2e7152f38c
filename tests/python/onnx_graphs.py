"""Small ONNX graphs, written out or drawn at random."""

import numpy as np

import onnx
from onnx import TensorProto, helper, numpy_helper


class Graph:
    """`graph.Relu("x")` adds a node and gives the name of its result. An operand is a name, None or a constant."""

    def __init__(self, shape, opset=18, kind=TensorProto.FLOAT):
        self.inputs = [helper.make_tensor_value_info("x", kind, shape)]
        self.opset, self.nodes, self.constants = opset, [], []

    def name_of(self, operand):
        if operand is None or isinstance(operand, str):
            return operand or ""
        array = np.asarray(operand)
        array = array.astype(np.float32) if array.dtype == np.float64 else array
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def __getattr__(self, operator):
        def add(*operands, results=1, **attributes):
            name = f"n{len(self.nodes)}"
            outputs = [f"{name}_{i}" for i in range(results)]
            self.nodes.append(helper.make_node(operator, [*map(self.name_of, operands)], outputs, name, **attributes))
            return outputs if results > 1 else outputs[0]

        return add

    def with_lists(self, operator, x, since, results=1, attributes=None, **lists):
        """For lists that were attributes until opset `since`, and are inputs from then on."""
        add, attributes = getattr(self, operator), attributes or {}
        if self.opset < since:
            return add(x, results=results, **lists, **attributes)
        return add(x, *map(np.int64, lists.values()), results=results, **attributes)

    def model(self, outputs):
        outputs = [onnx.ValueInfoProto(name=name) for name in ([outputs] if isinstance(outputs, str) else outputs)]
        opsets = [helper.make_opsetid("", self.opset), helper.make_opsetid("ai.onnx.ml", 1)]
        graph = helper.make_graph(self.nodes, "test", self.inputs, outputs, self.constants)
        return helper.make_model(graph, ir_version=9, opset_imports=opsets)


class RandomGraph:
    """Each `add_` method applies an operator to a tensor, and gives the result with a NumPy array of its shape."""

    def __init__(self, seed):
        self.dice = np.random.default_rng(seed)
        shape = [self.between(1, 4) for _ in range(self.between(1, 3))]
        self.graph = Graph(shape, self.one_of([9, 10, 11, 13, 17, 18, 19]))
        self.tensors = [("x", np.zeros(shape))]
        moves = [getattr(self, name) for name in dir(self) if name.startswith("add_")]
        while len(self.tensors) < 10:
            name, like = self.one_of(moves)(*self.one_of(self.tensors[-3:]))
            if 0 < like.size <= 200 and 0 < like.ndim <= 5:
                self.tensors.append((name, like))
            else:
                self.graph.nodes.pop()

    def model(self):
        return self.graph.model([name for name, _ in self.tensors[1:]])

    def between(self, low, high):
        return int(self.dice.integers(low, high + 1))

    def one_of(self, items):
        return items[self.between(0, len(items) - 1)]

    def axis(self, rank):
        return self.between(-rank if self.graph.opset >= 11 else 0, rank - 1)

    def broadcast_constant(self, like):
        shape = [self.one_of([1, side]) for side in like.shape[self.between(0, like.ndim) :]]
        return self.dice.uniform(0.5, 2, shape) * self.dice.choice([-1, 1], shape)

    def partner(self, like):
        return self.one_of([name for name, other in self.tensors if other.shape == like.shape])

    def add_unary(self, x, like):
        return getattr(self.graph, self.one_of(["Relu", "Neg", "Abs", "Dropout", "Identity"]))(x), like

    def add_sloped(self, x, like):
        return getattr(self.graph, self.one_of(["LeakyRelu", "HardSigmoid"]))(x, alpha=self.dice.normal()), like

    def add_by_constant(self, x, like):
        return getattr(self.graph, self.one_of(["Mul", "Div", "PRelu"]))(x, self.broadcast_constant(like)), like

    def add_binary(self, x, like):
        operands = [x, self.one_of([self.partner(like), self.broadcast_constant(like)])][:: self.one_of([1, -1])]
        return getattr(self.graph, self.one_of(["Add", "Sub", "Min", "Max", "Sum"]))(*operands), like

    def add_clip(self, x, like):
        low, high = sorted(self.one_of([0.0, self.dice.normal(), 20 * self.dice.normal()]) for _ in range(2))
        return self.graph.Clip(x, low, high) if self.graph.opset >= 11 else self.graph.Clip(x, min=low, max=high), like

    def add_where(self, x, like):
        return self.graph.Where(self.dice.random(like.shape) < 0.5, x, self.partner(like)), like

    def add_product(self, x, like):
        weights = self.dice.normal(size=(like.shape[-1], self.between(1, 4)))
        return self.graph.MatMul(x, weights), like @ weights

    def add_batch_normalization(self, x, like):
        if like.ndim == 1:
            return self.add_unary(x, like)
        return self.graph.BatchNormalization(x, *self.dice.uniform(0.3, 2, (4, like.shape[1])), epsilon=0.1), like

    def add_transpose(self, x, like):
        order = self.dice.permutation(like.ndim).tolist()
        return self.graph.Transpose(x, perm=order), like.transpose(order)

    def add_unsqueeze(self, x, like):
        axis = self.axis(like.ndim + 1)
        return self.graph.with_lists("Unsqueeze", x, 13, axes=[axis]), np.expand_dims(like, axis)

    def add_squeeze(self, x, like):
        return self.graph.Squeeze(x), like.squeeze()

    def add_reshape_by_shape(self, x, like):
        first = self.graph.Gather(self.graph.Shape(x), [0])
        return self.graph.Reshape(x, self.graph.Concat([-1], first, axis=0)), like.reshape(-1, like.shape[0])

    def add_slice(self, x, like):
        axis = self.axis(like.ndim)
        start, end = self.between(-like.shape[axis], 4), self.one_of([self.between(-5, 5), 2**62, -(2**63)])
        step = self.one_of([1, 2, -1, -2]) if self.graph.opset >= 10 else 1
        lists = {"starts": [start], "ends": [end], "axes": [axis], **({"steps": [step]} if step != 1 else {})}
        kept = np.arange(like.shape[axis])[start:end:step]
        return self.graph.with_lists("Slice", x, 10, **lists), like.take(kept, axis)

    def add_split(self, x, like):
        axis = self.axis(like.ndim)
        cut = self.between(0, like.shape[axis])
        pieces = self.graph.with_lists("Split", x, 13, 2, {"axis": axis}, split=[cut, like.shape[axis] - cut])
        return self.one_of([*zip(pieces, np.split(like, [cut], axis), strict=True)])

    def add_gather(self, x, like):
        axis = self.axis(like.ndim)
        places = self.dice.integers(-like.shape[axis], like.shape[axis], self.one_of([(), (3,), (2, 2)]))
        return self.graph.Gather(x, places, axis=axis), like.take(places, axis)

    def add_concat(self, x, like):
        axis = self.axis(like.ndim)
        parts = [x, self.dice.normal(size=like.shape), self.partner(like)]
        return self.graph.Concat(*parts, axis=axis), np.concatenate(3 * [like], axis)

    def add_expand(self, x, like):
        shape = [2, *(self.one_of([1, side if side > 1 else 3]) for side in like.shape)]
        return self.graph.Expand(x, shape), like + np.zeros(shape)

    def add_tile(self, x, like):
        repeats = self.dice.integers(1, 3, like.ndim)
        return self.graph.Tile(x, repeats), np.tile(like, repeats)

    def add_pad(self, x, like):
        pads = np.int64([[self.between(0, side - 1) for side in like.shape] for _ in range(2)])
        mode = {"mode": self.one_of(["constant", "edge", "reflect"])}
        return self.graph.with_lists("Pad", x, 11, 1, mode, pads=pads.ravel().tolist()), np.pad(like, pads.T)

    def add_reduction(self, x, like):
        name = self.one_of(["ReduceSum", "ReduceMean", "ReduceMax", "ReduceMin", "ReduceL1"])
        axes = list({axis % like.ndim: axis for axis in [self.axis(like.ndim), self.axis(like.ndim)]}.values())
        keep = self.between(0, 1)
        result = self.graph.with_lists(name, x, 13 if name == "ReduceSum" else 18, 1, {"keepdims": keep}, axes=axes)
        return result, like.sum(tuple(axes), keepdims=bool(keep))

    def add_cum_sum(self, x, like):
        if self.graph.opset < 11:
            return self.add_unary(x, like)
        flags = {"exclusive": self.between(0, 1), "reverse": self.between(0, 1)}
        return self.graph.CumSum(x, self.axis(like.ndim), **flags), like
