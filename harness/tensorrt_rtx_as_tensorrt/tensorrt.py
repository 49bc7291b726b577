"""With this folder on the path, the product builds its engines with TensorRT-RTX, whose builder needs no GPU."""

from tensorrt_rtx import *  # noqa: F403
from tensorrt_rtx import __version__  # noqa: F401
