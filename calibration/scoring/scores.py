"""Score what was said against labels."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

References = Sequence[Sequence[str]]


def words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.lower())))


def cider(captions: Sequence[str], references: References) -> float:
    return fmean(cider_of_each(captions, references))


def cider_of_each(captions: Sequence[str], references: References) -> list[float]:
    from pycocoevalcap.cider.cider import Cider

    return [100 * float(score) for score in Cider().compute_score(*_tokenised(captions, references))[1]]


def bleu_4(captions: Sequence[str], references: References) -> float:
    from pycocoevalcap.bleu.bleu import Bleu

    return 100 * float(Bleu(4).compute_score(*_tokenised(captions, references), verbose=0)[0][3])


def rouge_l(captions: Sequence[str], references: References) -> float:
    from pycocoevalcap.rouge.rouge import Rouge

    return 100 * float(Rouge().compute_score(*_tokenised(captions, references))[0])


def _tokenised(captions: Sequence[str], references: References) -> list[dict[int, list[str]]]:
    """As lower-cased alphanumeric words, since pycocoevalcap's own tokeniser needs Java."""
    sides = (references, [[caption] for caption in captions])
    return [{n: [" ".join(words(caption)) for caption in group] for n, group in enumerate(side)} for side in sides]


def words_found(said: Iterable[str], truth: Iterable[str]) -> tuple[int, int, int]:
    """How many true words were said, how many there are, and how many others were said. Order does not count."""
    spoken, true = (Counter(words(" ".join(texts))) for texts in (said, truth))
    return (spoken & true).total(), true.total(), (spoken - true).total()
