"""Recognise a lack of memory, which each library reports in its own way."""

import errno
import re

# From C++, ONNX Runtime, OpenCV, libheif, CUDA, the dynamic loader and Python's threads.
_MESSAGE = re.compile(
    r"bad_alloc|failed to allocate|insufficient memory|out of memory|memory allocation error"
    r"|failed to map segment|can't start new thread",
    re.IGNORECASE,
)


def is_out_of_memory(error: BaseException | None) -> bool:
    """Whether this error, or one that caused it, comes from a lack of memory."""
    if error is None:
        return False
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM):
        return True
    return bool(_MESSAGE.search(str(error))) or is_out_of_memory(error.__cause__)
