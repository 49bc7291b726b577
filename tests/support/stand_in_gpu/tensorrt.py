"""Stands in for TensorRT. It runs the ONNX file with ONNX Runtime, and enforces the documented order of calls.

STAND_IN_FAULTS holds words such as `unbuildable-quantised`, `crashing-fp16` or `wrong-quantised`.
"""

import os
import pickle
from enum import IntEnum
from types import SimpleNamespace

import numpy as np
import onnx
import onnxruntime
from cuda.bindings import runtime as _cuda

__version__ = os.environ.get("STAND_IN_VERSION", "10.3.0")

TensorIOMode = IntEnum("TensorIOMode", "INPUT OUTPUT")
NetworkDefinitionCreationFlag = IntEnum("NetworkDefinitionCreationFlag", {"STRONGLY_TYPED": 1})
MemoryPoolType = IntEnum("MemoryPoolType", {"WORKSPACE": 0})


def nptype(dtype):
    return onnx.helper.tensor_dtype_to_np_dtype(dtype)


def _shape(value):
    return tuple(size.dim_value or -1 for size in value.type.tensor_type.shape.dim)


def _has_fault(fault, model):
    variant = "quantised" if any(node.op_type == "DequantizeLinear" for node in model.graph.node) else "fp16"
    return f"{fault}-{variant}" in os.environ.get("STAND_IN_FAULTS", "")


class ILogger:
    Severity = IntEnum("Severity", "INTERNAL_ERROR ERROR WARNING", start=0)


class INetworkDefinition:
    @property
    def num_inputs(self):
        return len(self._model.graph.input)

    def get_input(self, index):
        value = self._model.graph.input[index]
        return SimpleNamespace(name=value.name, shape=_shape(value))


class OnnxParser:
    def __init__(self, network, logger):
        self._network = network

    def parse_from_file(self, path):
        self._network._model = onnx.load(path)
        return True


class IOptimizationProfile:
    def __init__(self):
        self._shapes = {}

    def set_shape(self, name, least, usual, most):
        self._shapes[name] = [tuple(least), tuple(usual), tuple(most)]


class IBuilderConfig:
    def __init__(self):
        self._profiles = []

    def set_memory_pool_limit(self, pool, size):
        assert pool is MemoryPoolType.WORKSPACE

    def add_optimization_profile(self, profile):
        self._profiles.append(profile._shapes)
        return len(self._profiles) - 1


class Builder:
    def __init__(self, logger):
        self._logger = logger

    def create_network(self, flags):
        assert flags == 1 << NetworkDefinitionCreationFlag.STRONGLY_TYPED
        return INetworkDefinition()

    def create_builder_config(self):
        return IBuilderConfig()

    def create_optimization_profile(self):
        return IOptimizationProfile()

    def build_serialized_network(self, network, config):
        model, profiles = network._model, config._profiles or [{}]
        assert all(set(shapes) == {v.name for v in model.graph.input if -1 in _shape(v)} for shapes in profiles)
        if _has_fault("crashing", model):
            os.kill(os.getpid(), 9)
        if _has_fault("unbuildable", model):
            return self._logger.log(ILogger.Severity.ERROR, "No tactic.")
        return pickle.dumps((model, profiles, __version__))


class Runtime:
    def __init__(self, logger):
        assert isinstance(logger, ILogger)

    def deserialize_cuda_engine(self, data):
        model, profiles, version = pickle.loads(data)
        return ICudaEngine(model, profiles) if version == __version__ else None


class ICudaEngine:
    def __init__(self, model, profiles):
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.add_session_config_entry("session.disable_quant_qdq", "1")
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options)
        self._model, self._profiles, self._taken = model, profiles, set()
        self._values = {value.name: value for value in [*model.graph.input, *model.graph.output]}

    @property
    def num_io_tensors(self):
        return len(self._values)

    def get_tensor_name(self, index):
        return sorted(self._values)[index]  # No order is promised.

    def get_tensor_mode(self, name):
        return TensorIOMode.INPUT if self._values[name] in self._model.graph.input else TensorIOMode.OUTPUT

    def get_tensor_dtype(self, name):
        return self._values[name].type.tensor_type.elem_type

    def get_tensor_shape(self, name):
        return _shape(self._values[name])

    def get_tensor_profile_shape(self, name, profile):
        return self._profiles[profile][name]

    def create_execution_context(self):
        return IExecutionContext(self)


class IExecutionContext:
    def __init__(self, engine):
        self._engine, self._profile, self._sizes, self._addresses, self._warm = engine, 0, {}, {}, False

    def set_optimization_profile_async(self, profile, stream):
        assert profile < len(self._engine._profiles) and profile not in self._engine._taken
        self._engine._taken.add(profile)
        _cuda._queue(stream, lambda: None)
        self._profile, self._sizes = profile, {}
        return True

    def set_input_shape(self, name, shape):
        least, _, most = self._engine.get_tensor_profile_shape(name, self._profile)
        for size, given in zip(self._engine._values[name].type.tensor_type.shape.dim, shape, strict=True):
            assert not size.dim_param or self._sizes.setdefault(size.dim_param, given) == given
        return all(low <= size <= high for low, size, high in zip(least, shape, most, strict=True))

    def get_tensor_shape(self, name):
        sizes = self._engine._values[name].type.tensor_type.shape.dim
        return tuple(size.dim_value or self._sizes.get(size.dim_param, -1) for size in sizes)

    def set_tensor_address(self, name, address):
        self._addresses[name] = address
        return name in self._engine._values and address % 256 == 0

    def execute_async_v3(self, stream):
        engine = self._engine
        assert self._warm or stream not in _cuda._state.captures, "the first run cannot be captured"
        assert len(set(self._addresses.values())) == len(engine._values), "each tensor needs an address of its own"
        self._warm, places = True, {name: (at, self.get_tensor_shape(name)) for name, at in self._addresses.items()}

        def tensor(name):
            (address, shape), dtype = places[name], nptype(engine.get_tensor_dtype(name))
            return (
                _cuda._bytes(_cuda._state.memory, address, np.prod(shape) * dtype.itemsize).view(dtype).reshape(shape)
            )

        def execute():
            results = engine._session.run(None, {value.name: tensor(value.name) for value in engine._model.graph.input})
            for value, result in zip(engine._model.graph.output, results, strict=True):
                assert result.shape == places[value.name][1]
                tensor(value.name)[:] = result[..., ::-1] if _has_fault("wrong", engine._model) else result

        _cuda._queue(stream, execute)
        return True
