"""The TensorRT graphs of the real model: the real builder, the rules of version 10.3, and the range of FP16."""

import importlib.util
import os
import subprocess
import sys
from enum import EnumMeta

import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from onnx import TensorProto, helper, numpy_helper
from PIL import Image
from skimage import data

from app.messages import setup_phrases
from app.setup.folders import ASSETS
from calibration.datasets.spoiling import darkened
from edge_models.describing.agreement import compare, reference
from edge_models.describing.layer_statistics import LayerStatistics, load_statistics
from edge_models.describing.vocabulary import Vocabulary
from edge_models.imaging.resizing import resized
from edge_models.runtimes.bundle import TENSORRT_GRAPHS, WEIGHTS, Bundle, Manifest
from edge_models.runtimes.onnx_cpu import OnnxRuntime
from edge_models.runtimes.onnx_portable import PortableRuntime
from export import quantising
from tests.conftest import sayscene
from tests.support.gpus import REAL_BUILDER, STAND_IN, graph_of, using

GRAPHS = [graph for graphs in TENSORRT_GRAPHS.values() for graph in graphs]
# All are in the operator table of ONNX-TensorRT 10.1.
KNOWN = {"Add", "Cast", "Concat", "DequantizeLinear", "Div", "Gather", "Gelu", "Greater", "Identity", "Less", "MatMul"}
KNOWN |= {"LayerNormalization", "Mul", "QuantizeLinear", "ReduceMean", "Reshape", "Sigmoid", "Slice", "Softmax"}
KNOWN |= {"Sqrt", "Sub", "Tile", "Transpose", "Where"}


@pytest.fixture(scope="module")
def exported(real_bundle, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tensorrt") / "bundle"
    assert sayscene("export", "--target", "tensorrt", "--out", folder).returncode == 0
    return Bundle.open(folder).folder


@pytest.mark.parametrize("graph", GRAPHS)
def test_the_real_builder_builds_it(exported, graph, tmp_path):
    pytest.importorskip("tensorrt_rtx")
    command = [sys.executable, "-m", "export.engine_child", "build", exported / graph, engine := tmp_path / "engine"]
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(REAL_BUILDER)}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert 0.9 < engine.stat().st_size / (exported / WEIGHTS[graph]).stat().st_size < 1.3  # Both profiles share them.
    engine.unlink()


@pytest.mark.parametrize("graph", GRAPHS)
def test_it_keeps_to_what_tensorrt_10_3_documents(exported, graph):
    model = graph_of(exported / graph)
    nodes, constants = model.graph.node, {tensor.name: tensor for tensor in model.graph.initializer}
    types = {value.name: value.type.tensor_type.elem_type for value in [*model.graph.value_info, *model.graph.input]}
    in_int4 = [name for name, tensor in constants.items() if tensor.data_type == TensorProto.INT4]
    assert [(opset.domain, opset.version) for opset in model.opset_import] == [("", 21 if in_int4 else 20)]
    assert {node.op_type for node in nodes} <= KNOWN
    assert bool(in_int4) == ("fp16" not in graph)
    assert any(node.op_type == "QuantizeLinear" for node in nodes) == (graph == "vision.onnx")
    for node in nodes:
        if node.op_type in ("LayerNormalization", "ReduceMean", "Sqrt"):
            assert types[node.input[0]] == TensorProto.FLOAT
        if node.op_type in ("ReduceMean", "Reshape", "Slice", "Tile"):
            assert set(node.input[1:]) <= set(constants)
        if "uantizeLinear" in node.op_type:
            users = {user.op_type for user in nodes if node.output[0] in user.input}
            assert users == {"DequantizeLinear" if node.op_type == "QuantizeLinear" else "MatMul"}
            scale, *zero = (numpy_helper.to_array(constants[name], str(exported)) for name in node.input[1:])
            assert scale.dtype == (np.float16 if node.input[0] in in_int4 else np.float32)
            assert np.all((scale > 0) & np.isfinite(scale))
            attributes = {attribute.name: attribute.i for attribute in node.attribute}
            if (weight := constants.get(node.input[0])) is None:
                assert (scale.shape, zero[0].dtype, zero[0]) == ((), np.int8, 0)
            elif weight.name in in_int4:
                assert (attributes, zero, weight.dims[1] % 2) == ({"axis": 0, "block_size": 64}, [], 0)
                assert weight.dims == [scale.shape[0] * 64, scale.shape[1]]
            else:
                assert (weight.data_type, attributes, zero) == (TensorProto.INT8, {"axis": 1}, [])
                assert scale.shape == (weight.dims[1],)


def watched(folder, graph):
    """The graph with one more output: the largest magnitude of all that it computes in FP16."""
    model = graph_of(folder / graph)
    halves = {value.name for value in model.graph.value_info if value.type.tensor_type.elem_type == TensorProto.FLOAT16}
    peaks = []
    for node in list(model.graph.node):
        if (name := node.output[0]) in halves and node.op_type != "DequantizeLinear":
            model.graph.node.append(helper.make_node("Cast", [name], [f"{name}/full"], to=TensorProto.FLOAT))
            for kind in ("ReduceMax", "ReduceMin"):
                model.graph.node.append(helper.make_node(kind, [f"{name}/full"], [f"{name}/{kind}"], keepdims=0))
                model.graph.node.append(helper.make_node("Abs", [f"{name}/{kind}"], [f"{name}/{kind}/size"]))
                peaks.append(f"{name}/{kind}/size")
    model.graph.node.append(helper.make_node("Max", peaks, ["peak"]))
    model.graph.output.append(helper.make_tensor_value_info("peak", TensorProto.FLOAT, []))
    onnx.save(model, folder / f"watched-{graph}")
    return f"watched-{graph}"


@pytest.mark.parametrize("variant", TENSORRT_GRAPHS)
def test_it_agrees_with_the_cpu_and_nothing_in_fp16_comes_near_overflow(exported, real_bundle, variant):
    runtime, peaks = PortableRuntime(exported, [watched(exported, graph) for graph in TENSORRT_GRAPHS[variant]]), []
    for session in (runtime._vision, runtime._decoder):

        def run(names, inputs, run=session.run):
            *results, peak = run([*(names or ["vectors"]), "peak"], inputs)
            peaks.append(peak)
            return results

        session.run = run
    assert compare(runtime, reference(exported, real_bundle.folder), Vocabulary.load(exported)).is_close
    for photo in (darkened(data.coffee()), np.dstack([data.page()] * 3)):
        runtime.decode(runtime.see(resized(photo, 512, 512)), 5)
    assert 100 < np.max(peaks) < 65504 / 8


@pytest.mark.parametrize("fault", ["the cache is lost", "the picture is upside down", "the colours are swapped"])
def test_the_check_catches_an_engine_that_is_only_partly_wrong(real_bundle, fault):
    class Faulty(OnnxRuntime):
        def see(self, tile):
            return super().see(tile if "cache" in fault else np.flip(tile, 0 if "upside" in fault else 2).copy())

        def decode(self, vectors, position, last=1):
            if "cache" in fault and len(vectors) > last:
                vectors = vectors[-last:]
            return super().decode(vectors, position, last)

    folder = real_bundle.folder
    assert not compare(Faulty(folder), OnnxRuntime(folder), Vocabulary.load(folder)).is_close


def test_the_stand_ins_names_are_those_of_the_real_modules():
    real = {"tensorrt": pytest.importorskip("tensorrt_rtx"), "cuda.bindings.runtime": None}
    real["cuda.bindings.runtime"] = importlib.import_module("cuda.bindings.runtime")
    with using("stand-in"):
        for name, module in real.items():
            stand_in = importlib.import_module(name)
            assert stand_in.__file__.startswith(str(STAND_IN))
            own = {key: thing for key, thing in vars(stand_in).items() if getattr(thing, "__module__", None) == name}
            assert len(own) > 10
            for key, thing in own.items():
                members = thing.__members__ if isinstance(thing, EnumMeta) else vars(thing)
                for member in [] if key.startswith("_") else ["__doc__", *members]:
                    assert hasattr(getattr(module, key), member) or member.startswith("_"), (key, member)


@given(st.integers(0, 1000), st.sampled_from([0, 1e-6, 1, 30]))
def test_rounding_stays_in_range_and_outliers_cost_less_with_factors(seed, size):
    random = np.random.default_rng(seed)
    weight = (random.normal(0, 0.05, (8, 128)) * size).astype(np.float32)
    peak = random.uniform(1, 3, 128).astype(np.float32)
    peak[random.integers(128)] = 300
    measured = LayerStatistics(peak, peak / 10, peak**2, np.ones(128, np.float32))
    schemes = [(quantising.smoothing, quantising.to_int8, 127), (quantising.awareness, quantising.to_int4, 7)]
    for choose, rounding, most in schemes:
        rounded, plain = (rounding(weight, measured, f) for f in (choose(weight, measured), np.ones(128, np.float32)))
        assert -most - 1 <= rounded.steps.min() <= rounded.steps.max() <= most
        assert np.all(rounded.scale.astype(np.float16) == rounded.scale) and rounded.scale.min() > 0
        assert size < 1 or rounded.harm < plain.harm


def test_statistics_ship_for_every_checkpoint_that_has_a_prompt():
    for prompt in (ASSETS / "prompts").iterdir():
        assert "lm_head" in load_statistics(ASSETS / "statistics" / prompt.name)


def test_calibrating_on_a_folder_of_photos_makes_the_export_quantised(tiny_checkpoint, tmp_path):
    (photos := tmp_path / "photos").mkdir()
    (photos / "notes.txt").write_text("No photo.")
    options, env = ["--model", tiny_checkpoint], {"XDG_DATA_HOME": str(tmp_path)}
    assert "at least 8" in sayscene("calibrate", "--silent", photos, *options, env=env).stdout
    for n in range(8):
        Image.fromarray(data.astronaut()[n * 20 :, n * 20 :]).save(photos / f"{n}.jpg")
    export = ["export", "--target", "tensorrt", "--out", tmp_path / "out", *options]
    assert setup_phrases.NOT_CALIBRATED in sayscene(*export, env=env).stderr
    assert sayscene("calibrate", "--silent", photos, *options, env=env).returncode == 0
    layers = load_statistics(next(tmp_path.rglob("statistics/*.npz")))
    assert len(layers) == 2 * 6 + 1 + 2 * 7 + 1 and all(layer.weight_cost.max() > 1e-12 for layer in layers.values())
    sayscene(*export, env=env)
    assert list(Manifest.read(tmp_path / "out").variants) == ["quantised", "fp16"]
