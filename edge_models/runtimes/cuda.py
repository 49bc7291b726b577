"""A CUDA stream, and the memory and graphs that belong to it."""

import ctypes
import logging
import math
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np
from cuda.bindings import runtime as cudart
from numpy.typing import DTypeLike, NDArray

from edge_models.runtimes import GpuError


def call(function: Callable[..., tuple[Any, ...]], *arguments: Any) -> Any:
    """Every call of CUDA goes through here. It returns its error first, and then any result."""
    error, *results = function(*arguments)
    if error != cudart.cudaError_t.cudaSuccess:
        cudart.cudaGetLastError()  # Or the next check of errors, in TensorRT too, would find this one again.
        raise GpuError(f"{function.__name__}: {error.name}")
    return results[0] if results else None


def gpu_name() -> str:
    properties = call(cudart.cudaGetDeviceProperties, 0)
    return f"{properties.name.decode()}, SM{properties.major}{properties.minor}"


@dataclass(frozen=True)
class Buffer:
    address: int
    host: NDArray[Any]
    """Its pinned twin, through which it is written and read."""


class Stream:
    """All work is queued in order. `close` frees all that was made here."""

    def __init__(self) -> None:
        self._undo = ExitStack()
        self._stream = call(cudart.cudaStreamCreateWithFlags, cudart.cudaStreamNonBlocking)
        self._on_close(cudart.cudaStreamDestroy, self._stream)
        self.handle = int(self._stream)

    def zeros(self, size_bytes: int) -> int:
        address = call(cudart.cudaMalloc, size_bytes)
        self._on_close(cudart.cudaFree, address)
        call(cudart.cudaMemsetAsync, address, 0, size_bytes, self._stream)
        return int(address)

    def buffer(self, shape: Sequence[int], dtype: DTypeLike) -> Buffer:
        size = math.prod(shape) * np.dtype(dtype).itemsize
        pinned = call(cudart.cudaMallocHost, size)
        self._on_close(cudart.cudaFreeHost, pinned)
        host = np.ctypeslib.as_array((ctypes.c_uint8 * size).from_address(int(pinned))).view(dtype).reshape(shape)
        host[...] = 0
        return Buffer(self.zeros(size), host)

    def upload(self, buffer: Buffer) -> None:
        kind = cudart.cudaMemcpyKind.cudaMemcpyHostToDevice
        call(cudart.cudaMemcpyAsync, buffer.address, buffer.host.ctypes.data, buffer.host.nbytes, kind, self._stream)

    def download(self, buffer: Buffer) -> None:
        kind = cudart.cudaMemcpyKind.cudaMemcpyDeviceToHost
        call(cudart.cudaMemcpyAsync, buffer.host.ctypes.data, buffer.address, buffer.host.nbytes, kind, self._stream)

    def copy_rows(self, to: tuple[int, int], source: tuple[int, int], row_bytes: int, rows: int) -> None:
        """Within the device. Each side is an address, and the bytes from one row to the next."""
        kind = cudart.cudaMemcpyKind.cudaMemcpyDeviceToDevice
        call(cudart.cudaMemcpy2DAsync, *to, *source, row_bytes, rows, kind, self._stream)

    def wait(self) -> None:
        call(cudart.cudaStreamSynchronize, self._stream)

    def recorded(self, work: Callable[[], None]) -> Callable[[], None]:
        """The same work as one launch of a CUDA graph, or as it is if it cannot be captured."""
        work()  # TensorRT sets itself up in its first run, which cannot be captured.
        self.wait()
        mode = cudart.cudaStreamCaptureMode.cudaStreamCaptureModeThreadLocal
        try:
            call(cudart.cudaStreamBeginCapture, self._stream, mode)
            try:
                work()
            finally:
                graph = call(cudart.cudaStreamEndCapture, self._stream)
                self._on_close(cudart.cudaGraphDestroy, graph)
            launchable = call(cudart.cudaGraphInstantiate, graph, 0)
        except GpuError as error:
            logging.getLogger(__name__).info("No CUDA graph: %s", error)
            return work
        self._on_close(cudart.cudaGraphExecDestroy, launchable)
        return lambda: call(cudart.cudaGraphLaunch, launchable, self._stream)

    def keep(self, thing: object) -> None:
        """Alive until all that is made after it has been freed."""
        self._undo.callback(lambda: thing)

    def close(self) -> None:
        self._undo.close()

    def _on_close(self, function: Callable[..., tuple[Any, ...]], handle: Any) -> None:
        self._undo.callback(_free, function, handle)


def _free(function: Callable[..., tuple[Any, ...]], handle: Any) -> None:
    try:
        call(function, handle)
    except GpuError as error:  # After a fault every call fails, and the rest must still be tried.
        logging.getLogger(__name__).info("Not freed: %s", error)
