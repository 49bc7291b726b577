"""The unquantised model in Transformers, for the work that needs gradients."""

from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForImageTextToText
from transformers.utils import logging


def frozen_model(checkpoint: Path) -> Any:
    # BF16 is twice as quick on processors made for it, and many times slower on others.
    dtype = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
    logging.disable_progress_bar()
    return AutoModelForImageTextToText.from_pretrained(checkpoint, dtype=dtype).requires_grad_(False)
