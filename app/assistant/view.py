"""One frame, and all that the models have found in it. Nothing is worked out until it is needed, or twice."""

from collections.abc import Iterator
from enum import Enum
from functools import cached_property, partial

import numpy as np

from app.assistant.documents.document import Document
from app.assistant.documents.search import Search
from app.assistant.forbidden_claims import first_unfit
from app.assistant.shortening import without_unlikely_things
from app.setup.models import Models
from edge_models.arrays import Floats, Pixels
from edge_models.cancel import Cancel
from edge_models.describing.captioner import Scene
from edge_models.describing.decoding import Steering
from edge_models.describing.prompts import Prompt
from edge_models.describing.sentences import Sentence
from edge_models.imaging.frame_check import Verdict, check_frame
from edge_models.imaging.low_light import brighten
from edge_models.imaging.resizing import CAPTION_PX, READING_PX
from edge_models.reading.barcodes import Barcode, read_barcodes
from edge_models.reading.date_stamps import find_date_stamps
from edge_models.reading.page import Page
from edge_models.reading.print_only import has_lines_of_print, is_mostly_plain, is_only_print
from edge_models.reading.reader import Piece, TextLine
from edge_models.spotting.held_up import HeldUp, what_is_held_up
from edge_models.text.lexicon import content_words, look_up, plain_words
from edge_models.text.things import PACKAGES, SURFACES, things_in

# Of five wordings, this one told present from absent things best.
PROBE = "Answer yes or no. Can you see {}?"
# Asked about a dog, the model says yes to most cats, unless the cat is set aside.
PROBE_BESIDES = "Answer yes or no. Besides {}, can you see {}?"
_LOOK_ALIKES = {"cat": "dog", "horse": "cow", "bus": "truck", "motorcycle": "bicycle", "laptop": "tv"}
_TWINS = _LOOK_ALIKES | {twin: thing for thing, twin in _LOOK_ALIKES.items()} | {"puppy": "cat", "kitten": "dog"}

WHAT_IS_IT = "What is in the picture? Answer briefly."
_PRINT = SURFACES | {"text", "writing", "list"}


class Region(Enum):
    """Left, top, right and bottom, as shares of the frame."""

    LEFT = (0, 0, 0.4, 1)
    MIDDLE = (0.3, 0, 0.7, 1)
    RIGHT = (0.6, 0, 1, 1)
    TOP = (0, 0, 1, 0.4)
    CENTRE = (0.2, 0.25, 0.8, 0.75)
    BOTTOM = (0, 0.6, 1, 1)
    LEFT_HALF = (0, 0, 0.5, 1)
    RIGHT_HALF = (0.5, 0, 1, 1)


class View:
    def __init__(self, models: Models, frame: Pixels) -> None:
        self.models, self.frame = models, frame
        self.lines_read: list[TextLine] | None = None
        self.codes_read: list[Barcode] | None = None
        self._date_stamps: list[Piece] | None = None
        self.caption_written: Sentence | None = None
        self.is_only_print = False
        """Known once the caption has been asked for. Such a frame has none."""
        self.is_named_by_kind = False
        """It shows a letter, a package or the like, and the caption gave way to that."""
        self._document: Document | None = None
        self._odds: dict[str, float] = {}
        self.parts: dict[Region, View] = {}

    @cached_property
    def verdict(self) -> Verdict:
        return check_frame(self.frame)

    @property
    def was_checked(self) -> bool:
        return "verdict" in vars(self)

    @cached_property
    def scene(self) -> Scene:
        return self.models.captioner.encode(brighten(self.frame, CAPTION_PX))

    @cached_property
    def page(self) -> Page:
        return self.models.reader.find_page(self._brightened)

    @cached_property
    def embedding(self) -> Floats | None:
        """None on a device that lacks the image encoder."""
        encoder = self.models.image_encoder
        return encoder.embed(brighten(self.frame, CAPTION_PX)) if encoder else None

    @cached_property
    def held_up(self) -> HeldUp | None:
        return None if self.embedding is None else what_is_held_up(self.embedding)

    @cached_property
    def looks_printed(self) -> bool:
        """A rough guess from the pixels, which takes no time."""
        return has_lines_of_print(brighten(self.frame, CAPTION_PX))

    @property
    def trusted_caption(self) -> Sentence | None:
        return None if self.is_named_by_kind else self.caption_written

    @property
    def search(self) -> Search | None:
        interpreter = self.models.interpreter
        return Search(interpreter.encoder, self.models.answer_finder) if interpreter else None

    @property
    def codes(self) -> list[Barcode]:
        if self.codes_read is None:
            self.codes_read = read_barcodes(self._brightened)
        return self.codes_read

    def part(self, region: Region) -> "View":
        if region not in self.parts:
            left, top, right, bottom = np.array(region.value) * (self.frame.shape[1::-1] * 2)
            pixels = self.frame[int(top) : int(np.ceil(bottom)), int(left) : int(np.ceil(right))]
            self.parts[region] = View(self.models, np.ascontiguousarray(pixels))
        return self.parts[region]

    def caption(self, cancel: Cancel) -> Sentence | None:
        if self.caption_written is None and not self.is_only_print:
            written = next(self.answer(self.models.caption_prompt, cancel), None)
            if not written and self.embedding is not None and not self.held_up:  # It could only quote.
                written = next(self.answer(WHAT_IS_IT, cancel), None)
            written = written and without_unlikely_things(written)
            self.is_only_print = self._is_misled(written, cancel)
            self.caption_written = None if self.is_only_print else written
        return self.caption_written

    def answer(self, prompt: Prompt | str, cancel: Cancel, begun: str = "") -> Iterator[Sentence]:
        """The only way in which the model's own words reach a user."""
        captioner = self.models.captioner
        prompt = captioner.written(prompt) if isinstance(prompt, str) else prompt
        vet = partial(first_unfit, was_read=lambda name: self.has_read(name, cancel))
        return captioner.answer(self.scene, prompt, cancel, Steering(begun, vet))

    def is_unsure_of(self, sentence: Sentence, needed: float) -> bool:
        return self.models.thresholds.about(sentence, needed, self.verdict.problem is not None)

    def odds(self, question: str, cancel: Cancel) -> float:
        """The logarithm of the odds of yes."""
        if question not in self._odds:
            self._odds[question] = self.models.captioner.odds_of_yes(self.scene, question, cancel)
        return self._odds[question]

    def log_odds_of(self, thing: str, cancel: Cancel) -> float:
        """How clearly "a dog" or "stairs" can be seen. The model's `Thresholds` say what the figure means."""
        log_odds, twin = self.odds(PROBE.format(thing), cancel), _TWINS.get(look_up(thing.split()[-1]).base)
        if twin and self.models.thresholds.absent_below <= log_odds < self.odds(PROBE.format(f"a {twin}"), cancel):
            return min(log_odds, self.odds(PROBE_BESIDES.format(f"a {twin}", thing), cancel))
        return log_odds

    def lines(self, cancel: Cancel) -> Iterator[TextLine]:
        """As each is recognised. Only a reading that ran to its end is kept."""
        if self.lines_read is not None:
            yield from self.lines_read
            return
        lines = []
        for line in self.models.reader.read(self.page, cancel):
            lines.append(line)
            yield line
        self.lines_read = lines

    def date_stamps(self, cancel: Cancel) -> list[Piece]:
        """A second look, for dates alone."""
        if self._date_stamps is None:
            list(self.lines(cancel))
            self._date_stamps = find_date_stamps(self.models.reader.engine, self.page, cancel)
        return self._date_stamps

    def document(self, cancel: Cancel) -> Document:
        self._document = self._document or Document(list(self.lines(cancel)))
        return self._document

    def has_text(self, cancel: Cancel) -> bool:
        return any(line.text for line in list(self.lines(cancel)))

    def has_read(self, name: str, cancel: Cancel) -> bool:
        return set(plain_words(name)) <= {word for line in list(self.lines(cancel)) for word in plain_words(line.text)}

    def _is_misled(self, caption: Sentence | None, cancel: Cancel) -> bool:
        """Whether the frame is only print, and the caption does not say so."""
        if not caption:  # Of a bare sign, the model may have nothing to say but a quotation, which it may not write.
            return is_mostly_plain(self._brightened) and self.has_text(cancel)
        if _PRINT & content_words(caption.text) or any(t.noun in PACKAGES for t in things_in(caption.text)[:1]):
            return False
        return is_mostly_plain(self._brightened) and is_only_print(self.page) and self.has_text(cancel)

    @cached_property
    def _brightened(self) -> Pixels:
        return brighten(self.frame, READING_PX)
