"""Turn a frame into SigLIP 2's embedding, which lies near those of like pictures and of words that describe it."""

from pathlib import Path

from edge_models.arrays import Floats, Pixels
from edge_models.imaging.resizing import resized
from edge_models.runtimes.onnx_cpu import INTERRUPT, open_session

SOURCE = "google/siglip2-base-patch16-224"
GRAPH = "image_encoder.onnx"
WIDTH = 768


class ImageEncoder:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / GRAPH)
        self._side_px: int = self._session.get_inputs()[0].shape[0]

    def embed(self, frame: Pixels) -> Floats:
        """[width], of unit length. The frame is squeezed into a square, as the model's own pictures were."""
        pixels = resized(frame, self._side_px, self._side_px)
        embedding: Floats = self._session.run(None, {"pixels": pixels}, INTERRUPT)[0]
        return embedding
