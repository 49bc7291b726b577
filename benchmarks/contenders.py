"""SayScene and its peers, each as a function from a photo's file to a finished caption."""

import base64
import io
import os
import time
from collections.abc import Callable
from pathlib import Path

from huggingface_hub import snapshot_download
from PIL import Image

from app.assistant.assistant import Assistant
from app.messages import english
from app.settings.declared import Settings
from app.setup.captioner_store import export_bundle, find_checkpoint
from app.setup.models import Models
from benchmarks.measure import QUIET
from edge_models.cancel import Cancel
from edge_models.describing.captioner import CAPTION_PROMPT
from edge_models.describing.drafts import MAX_GUESSES
from edge_models.imaging.photo import load_photo
from edge_models.runtimes.failover import Failover
from export.convert import convert_for_tensorrt

MAX_TOKENS = 64

Exporter = Callable[[Path], None]
Stages = dict[str, float]
Contender = Callable[[Path], tuple[str, Stages]]


def exporters(model: str) -> dict[str, Exporter]:
    """For each precision, what writes a bundle that runs in it."""
    return {
        "TensorRT, quantised": lambda out: export_bundle(model, out, "tensorrt", QUIET),
        "CPU, FP32": lambda out: export_bundle(model, out, "fp32", QUIET),
        "TensorRT, FP16": lambda out: convert_for_tensorrt(find_checkpoint(model, QUIET), out, None),
        "CPU, INT8": lambda out: export_bundle(model, out, "int8", QUIET),
    }


def whole_checkpoint(model: str) -> Path:
    """The peers need the processor's settings too, which SayScene never fetches."""
    folder = find_checkpoint(model, QUIET).folder
    if not Path(model).is_dir():
        snapshot_download(model, revision=folder.name, allow_patterns=["*.json"], ignore_patterns=["*/*"])
    return folder


def sayscene(bundle: Path, tuned: bool = True) -> Contender:
    """The path that `sayscene describe` takes, with a clock around each call of the runtime."""
    stages: Stages = {}

    def clocked(function: Callable[..., object], name: Callable[..., str]) -> Callable[..., object]:
        def call(*args: object) -> object:
            start, result = time.perf_counter(), function(*args)
            stages[name(*args)] = stages.get(name(*args), 0) + time.perf_counter() - start
            return result

        return call

    Failover.see = clocked(Failover.see, lambda *_: "vision")  # type: ignore[method-assign, assignment]
    Failover.decode = clocked(  # type: ignore[method-assign, assignment]
        Failover.decode, lambda _, vectors, *__: "prefill" if len(vectors) > 1 + MAX_GUESSES else "decode"
    )
    models = Models(QUIET, Settings(model=str(bundle)))
    models.caption_prompt = models.standard_prompt if tuned else models.captioner.written(CAPTION_PROMPT)
    assistant = Assistant(models)

    def caption(photo: Path) -> tuple[str, Stages]:
        stages.clear()
        view = assistant.look(load_photo(photo, assistant.enough_px))
        return english.plain(next(assistant.describe(view, Cancel()))), dict(stages)  # Scores would count a hedge.

    return caption


def transformers(checkpoint: Path, dtype: str, tiled: bool, device: str = "cpu") -> Contender:
    import torch
    from transformers import AutoModelForImageTextToText, Idefics3Processor

    processor = Idefics3Processor.from_pretrained(checkpoint)  # SmolVLM's own also wants torchvision, for video.
    model = AutoModelForImageTextToText.from_pretrained(checkpoint, dtype=getattr(torch, dtype)).to(device)
    content = [{"type": "image"}, {"type": "text", "text": CAPTION_PROMPT}]
    prompt = processor.apply_chat_template([{"role": "user", "content": content}], add_generation_prompt=True)
    one_tile = {"do_image_splitting": False, "size": {"longest_edge": model.config.vision_config.image_size}}

    def caption(photo: Path) -> tuple[str, Stages]:
        image = Image.open(photo).convert("RGB")
        inputs = processor(text=prompt, images=[image], return_tensors="pt", **({} if tiled else one_tile))
        with torch.inference_mode():
            inputs = inputs.to(device, model.dtype)
            ids = model.generate(**inputs, max_new_tokens=MAX_TOKENS, do_sample=False, use_cache=True)
        return str(processor.decode(ids[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True)).strip(), {}

    return caption


def llama_cpp(folder: Path, tiled: bool) -> Contender:
    from llama_cpp import Llama
    from llama_cpp.llama_chat_format import MTMDChatHandler

    cores = len(os.sched_getaffinity(0))
    eyes = MTMDChatHandler(str(folder / ("tiled.gguf" if tiled else "one-tile.gguf")), verbose=False)
    model = Llama(
        str(folder / "decoder.gguf"),
        chat_handler=eyes,
        n_ctx=2048,
        n_threads=cores,
        n_threads_batch=cores,
        flash_attn=True,
        verbose=False,
    )

    def caption(photo: Path) -> tuple[str, Stages]:
        image, file = Image.open(photo).convert("RGB"), io.BytesIO()
        (image if tiled else image.resize((512, 512))).save(file, "BMP")
        url = "data:image/bmp;base64," + base64.b64encode(file.getvalue()).decode()
        content = [{"type": "image_url", "image_url": {"url": url}}, {"type": "text", "text": CAPTION_PROMPT}]
        reply = model.create_chat_completion(
            [{"role": "user", "content": content}], temperature=0, max_tokens=MAX_TOKENS
        )
        return str(reply["choices"][0]["message"]["content"]).strip(), {}

    return caption
