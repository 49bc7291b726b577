"""Stands in for the CUDA runtime, and is as strict as its documents.

Device addresses are none of the host's, fresh memory holds NaNs, and queued work waits for a synchronisation.
"""

import os
from enum import IntEnum
from functools import wraps
from itertools import count
from types import SimpleNamespace

import numpy as np

cudaError_t = IntEnum("cudaError_t", {"cudaSuccess": 0, "cudaErrorMemoryAllocation": 2, "cudaErrorIllegalAddress": 700})
cudaMemcpyKind = IntEnum("cudaMemcpyKind", "cudaMemcpyHostToDevice cudaMemcpyDeviceToHost cudaMemcpyDeviceToDevice")
cudaStreamCaptureMode = IntEnum("cudaStreamCaptureMode", {"cudaStreamCaptureModeThreadLocal": 1})
cudaStreamNonBlocking = 1

_numbers = count(1)
_state = SimpleNamespace(memory={}, pinned={}, streams={}, captures={}, graphs={}, calls=[], fails=lambda name: False)


def _call(function):
    @wraps(function)
    def call(*arguments):
        _state.calls.append(function.__name__)
        if _state.fails(function.__name__):
            return cudaError_t.cudaErrorIllegalAddress, None
        result = function(*arguments)
        return (cudaError_t.cudaSuccess,) if result is None else (cudaError_t.cudaSuccess, result)

    return call


def _bytes(blocks, address, size):
    [block] = [b[address - at :][:size] for at, b in blocks.items() if at <= address and address + size <= at + len(b)]
    return block


def _queue(stream, work):
    assert stream in _state.streams, "the default stream, or one that is destroyed"
    (_state.captures if stream in _state.captures else _state.streams)[stream].append(work)


def _new(things, thing):
    things[number := next(_numbers) << 32] = thing
    return number


def cudaGetLastError():
    return (cudaError_t.cudaSuccess,)


@_call
def cudaGetDeviceProperties(device):
    return SimpleNamespace(name=os.environ.get("STAND_IN_GPU", "Stand-in").encode(), major=8, minor=7)


@_call
def cudaStreamCreateWithFlags(flags):
    assert flags == cudaStreamNonBlocking
    return _new(_state.streams, [])


@_call
def cudaStreamDestroy(stream):
    del _state.streams[stream]


@_call
def cudaStreamSynchronize(stream):
    assert stream not in _state.captures
    while _state.streams[stream]:
        _state.streams[stream].pop(0)()


@_call
def cudaMalloc(size):
    assert not _state.captures
    return _new(_state.memory, np.full(size, 255, np.uint8))


@_call
def cudaFree(address):
    del _state.memory[address]


@_call
def cudaMallocHost(size):
    block = np.full(size, 255, np.uint8)
    _state.pinned[block.ctypes.data] = block
    return block.ctypes.data


@_call
def cudaFreeHost(address):
    del _state.pinned[address]


@_call
def cudaMemsetAsync(address, value, size, stream):
    _queue(stream, lambda: _bytes(_state.memory, address, size).fill(value))


@_call
def cudaMemcpyAsync(to, source, size, kind, stream):
    up = kind == cudaMemcpyKind.cudaMemcpyHostToDevice
    there, here = (_state.memory, _state.pinned) if up else (_state.pinned, _state.memory)
    _queue(stream, lambda: np.copyto(_bytes(there, to, size), _bytes(here, source, size)))


@_call
def cudaMemcpy2DAsync(to, to_pitch, source, source_pitch, width, height, kind, stream):
    assert kind == cudaMemcpyKind.cudaMemcpyDeviceToDevice and width <= min(to_pitch, source_pitch)

    def copy():
        for row in range(height):
            copied = _bytes(_state.memory, source + row * source_pitch, width)
            _bytes(_state.memory, to + row * to_pitch, width)[:] = copied

    _queue(stream, copy)


@_call
def cudaStreamBeginCapture(stream, mode):
    assert stream not in _state.captures
    _state.captures[stream] = []


@_call
def cudaStreamEndCapture(stream):
    return _new(_state.graphs, _state.captures.pop(stream))


@_call
def cudaGraphInstantiate(graph, flags):
    return _new(_state.graphs, tuple(_state.graphs[graph]))


@_call
def cudaGraphLaunch(launchable, stream):
    assert isinstance(_state.graphs[launchable], tuple), "not instantiated"
    for work in _state.graphs[launchable]:
        _queue(stream, work)


@_call
def cudaGraphDestroy(graph):
    assert isinstance(_state.graphs.pop(graph), list)


@_call
def cudaGraphExecDestroy(launchable):
    assert isinstance(_state.graphs.pop(launchable), tuple)
