"""Random ONNX models, and networks that Wits trained, must give in Wits what they give in onnxruntime."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime  # type: ignore[import-untyped]
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Floats = NDArray[np.float32]
WITS = str(Path(sys.argv[1]).resolve())
TOLERANCE = 2e-5
MODELS = 150
onnxruntime.set_default_logger_severity(3)
random = np.random.default_rng(8)


def normal(*shape: int, spread: float = 1.0) -> Floats:
    return np.asarray(random.normal(0, spread, shape), dtype=np.float32)


class Chain:
    """Builds a model in the several ways in which exporters spell the same thing."""

    def __init__(self, width: int) -> None:
        self.inputs = self.width = width
        self.data = "x"
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[TensorProto] = []

    def node(self, operator: str, inputs: list[str], **attributes: Any) -> str:
        name = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], name=name, **attributes))
        return name

    def then(self, operator: str, *operands: str, **attributes: Any) -> None:
        self.data = self.node(operator, [self.data, *operands], **attributes)

    def constant(self, values: NDArray[Any]) -> str:
        name = f"t{len(self.tensors)}"
        match random.integers(3):
            case 0:
                return self.node("Constant", [], value=numpy_helper.from_array(values))
            case 1:
                kind = helper.np_dtype_to_tensor_dtype(values.dtype)
                self.tensors.append(helper.make_tensor(name, kind, values.shape, values.flatten().tolist()))
            case _:
                self.tensors.append(numpy_helper.from_array(values, name))
        return name

    def dense(self, width: int) -> None:
        weights, biases = normal(self.width, width, spread=self.width**-0.5), self.constant(normal(width))
        match random.integers(4):
            case 0:
                self.then("Gemm", self.constant(weights.T.copy()), biases, transB=1)
            case 1:
                self.then("Gemm", self.constant(weights), biases, alpha=0.7, beta=1.5)
            case 2:
                self.then("MatMul", self.constant(weights))
                self.then("Add", biases)
            case _:
                self.then("MatMul", self.node("Transpose", [self.constant(weights.T.copy())], perm=[1, 0]))
        self.width = width

    def between(self) -> None:
        def row() -> str:
            return self.constant(np.abs(normal(self.width, spread=0.3)) + np.float32(0.7))

        match random.integers(16):
            case 0:
                self.then(str(random.choice(["Add", "Sub", "Mul", "Div"])), row())
            case 1:
                self.data = self.node(str(random.choice(["Add", "Sub", "Mul"])), [self.constant(normal()), self.data])
            case 2:
                self.then("BatchNormalization", row(), row(), row(), row(), epsilon=0.01)
            case 3:
                self.then(str(random.choice(["Identity", "Dropout", "Flatten", "Neg"])))
            case 4:
                self.then("Reshape", self.constant(np.array([-1, self.width], dtype=np.int64)))
            case 5:
                self.then("Cast", to=TensorProto.FLOAT)
            case 6:
                self.then("Scaler", domain="ai.onnx.ml", offset=normal(self.width).tolist(), scale=[0.5] * self.width)
            case 7:
                self.then(str(random.choice(["LeakyRelu", "Elu"])), alpha=0.3)
            case 8:
                self.then("Clip", *(self.constant(np.array(end, dtype=np.float32)) for end in (-0.5, 0.8)))
            case 9:
                self.then("Mul", self.node("Sigmoid", [self.data]))
            case _:
                self.then(str(random.choice(["Relu", "Tanh", "Sigmoid", "LeakyRelu", "Elu"])))

    def save(self, file: Path) -> None:
        ends = [("x", self.inputs), (self.data, self.width)]
        first, last = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, width]) for name, width in ends)
        graph = helper.make_graph(self.nodes, "test", [first], [last], self.tensors)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]
        onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=8), file)


def wits(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([WITS, *arguments], cwd=folder, capture_output=True, text=True, check=False)


def difference(folder: Path, rows: Floats) -> float:
    """The worst between the two on model.onnx, as a share of the larger of 1 and the output."""
    onnx.checker.check_model(folder / "model.onnx", full_check=True)
    session = onnxruntime.InferenceSession(folder / "model.onnx", providers=["CPUExecutionProvider"])
    expected = session.run(None, {session.get_inputs()[0].name: rows})[0]
    np.savetxt(folder / "rows.csv", rows, delimiter=",")
    ran = wits(folder, "infer", "model.onnx", "--rows", "rows.csv")
    assert ran.returncode == 0, ran.stderr
    got = np.loadtxt(ran.stdout.splitlines()[1:], delimiter=",", ndmin=2)
    assert got.shape == expected.shape
    return float(np.max(np.abs(got - expected) / np.maximum(1, np.abs(expected))))


def imported(folder: Path) -> float:
    chain = Chain(int(random.integers(1, 20)))
    for layer in range(random.integers(2, 6)):
        if layer > 0:
            chain.dense(int(random.integers(1, 40)))
        for _ in range(random.integers(3)):
            chain.between()
    if random.integers(4) == 0:
        chain.then("Softmax", axis=int(random.choice([1, -1])))
    elif random.integers(8) == 0:
        chain.dense(1)
        chain.then("Sigmoid")
        complement = chain.node("Sub", [chain.constant(np.array(1, dtype=np.float32)), chain.data])
        chain.data, chain.width = chain.node("Concat", [complement, chain.data], axis=1), 2
    chain.save(folder / "model.onnx")
    return difference(folder, normal(23, chain.inputs, spread=2))


def trained(folder: Path, activation: str, kind: str) -> float:
    rows = normal(60, 3, spread=10) + np.float32(5)
    is_larger = rows[:, 0] > rows[:, 1]
    table = np.column_stack([rows, is_larger, ~is_larger])
    np.savetxt(folder / "samples.csv", table, delimiter=",", header="a,b,c,yes,no")
    flags = f"-o model.onnx --outputs yes,no --epochs 5 --activation {activation} --kind {kind}"
    ran = wits(folder, "train", "samples.csv", *flags.split())
    assert ran.returncode == 0, ran.stderr
    return difference(folder, rows)


def refuses_what_is_not_dense(folder: Path) -> None:
    for operator, words in [("Sin", "`n2` (Sin): unsupported operator"), ("Add", "must not branch")]:
        chain = Chain(3)
        chain.data = chain.node(
            "MatMul", ["x", chain.node("Constant", [], value=numpy_helper.from_array(normal(3, 3)))]
        )
        chain.then(operator, *["x"] * (operator == "Add"))
        chain.save(folder / "model.onnx")
        ran = wits(folder, "infer", "model.onnx")
        assert ran.returncode == 2 and words in ran.stderr, ran.stderr


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        differences = [imported(folder) for _ in range(MODELS)]
        for activation in ["tanh", "relu", "leaky_relu", "sigmoid", "elu", "swish"]:
            differences += [trained(folder, activation, kind) for kind in ["numbers", "flags", "classes"]]
        refuses_what_is_not_dense(folder)
    worst = float(np.max(differences))
    assert worst < TOLERANCE, f"model {np.argmax(differences)} differs by {worst}"
    print(f"ok     {len(differences)} networks are within {worst:.1e} of onnxruntime")


main()
