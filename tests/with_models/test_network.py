import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from edge_models.runtimes import bundle
from edge_models.runtimes.onnx_cpu import OnnxRuntime
from export.checkpoint import Checkpoint
from export.convert import convert
from export.cpu import quantise
from tests.support.checkpoints import IMAGE_TOKEN, SHAPES, save_checkpoint

BEFORE, AFTER = [3, 70, 9], [40, 41, 200, 7, 99, 12]


@pytest.fixture(scope="module", params=SHAPES)
def converted(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("network")
    model = save_checkpoint(folder / "checkpoint", SHAPES[request.param])
    for precision in ("fp32", "int8"):
        convert(Checkpoint.from_folder(folder / "checkpoint"), folder / precision, precision)
    side = model.config.vision_config.image_size
    return model, folder, np.random.default_rng(0).integers(0, 256, (side, side, 3), np.uint8)


def prompt(folder, pixels):
    runtime, table = OnnxRuntime(folder), np.load(folder / bundle.EMBEDDINGS).astype(np.float32)
    tile = np.ascontiguousarray(pixels[: runtime.tile_px, : runtime.tile_px])
    return runtime, np.concatenate([table[BEFORE], runtime.see(tile), table[AFTER]])


def test_unquantised_graphs_match_transformers(converted):
    model, folder, pixels = converted
    runtime, vectors = prompt(folder / "fp32", pixels)
    ids = BEFORE + [IMAGE_TOKEN] * (len(vectors) - len(BEFORE + AFTER)) + AFTER
    values = torch.tensor(pixels / 127.5 - 1, dtype=torch.float32).permute(2, 0, 1)[None, None]
    with torch.no_grad():
        expected = model(input_ids=torch.tensor([ids]), pixel_values=values).logits[0].numpy()
    np.testing.assert_allclose(runtime.decode(vectors, 0, last=len(ids)), expected, atol=2e-4)


def test_cached_decoding_equals_uncached_also_after_a_rewind(converted):
    _, folder, pixels = converted
    runtime, vectors = prompt(folder / "fp32", pixels)
    uncached = [runtime.decode(vectors[: n + 1], 0) for n in range(len(vectors))]
    for n in range(len(vectors)):
        np.testing.assert_allclose(runtime.decode(vectors[n : n + 1], n), uncached[n], atol=1e-4)
    runtime.decode(vectors[::-1], 4)
    np.testing.assert_allclose(runtime.decode(vectors[4:9], 4), uncached[8], atol=1e-4)


def test_int8_stays_close_to_fp32(converted):
    _, folder, pixels = converted
    logits = [runtime.decode(vectors, 0) for runtime, vectors in (prompt(folder / p, pixels) for p in ("fp32", "int8"))]
    assert np.corrcoef(*logits)[0, 1] > 0.99


@given(arrays(np.float32, st.tuples(st.integers(1, 4), st.integers(2, 9)), elements=st.floats(-50, 50, width=32)))
def test_no_pair_of_weights_can_overflow_16_bits(weight):
    steps, scale = quantise(weight)
    pairs = steps[:, :-1:2].astype(int) + steps[:, 1::2]
    assert 255 * np.abs(pairs).max() <= 32767
    assert np.all(np.abs(steps * scale[:, None] - weight) <= scale[:, None] * 0.501)
