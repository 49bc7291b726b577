"""Tell who a document is from and who it is for, by its labels and by where the names stand."""

import re
from dataclasses import dataclass, replace
from itertools import takewhile

from app.assistant.documents.document import Document, Passage, Section
from app.assistant.documents.fields import HONORIFIC
from app.assistant.documents.totals import items
from app.assistant.documents.values import ValueKind, holds, is_contact
from edge_models.text.lexicon import is_ordinary, plain_words

LEAST_SCORE, CLEAR_SCORE, CLEAR_LEAD = 2, 2.5, 0.3  # Of a letterhead.

_TO = re.compile(
    r"((bill|invoice|sold|issued|addressed)(ed|d)? ?to|to(?=:)|client|customer|patient|recipient|attn|attention"
    r"|(customer |client |account )?name(?=:)|account holder)(?: ?:|$)",
    re.IGNORECASE,
)
_SHIP_TO = re.compile(r"(ship|deliver)(ped|ed)? ?to(?: ?:|$)", re.IGNORECASE)
_FROM = re.compile(r"(.*\breturn (to|address)|(bill |invoice )?from(?=:)|sender|(sent|sold|issued) by)(?: ?:|$)", re.I)
_BARE_FROM = re.compile(r"from$", re.IGNORECASE)
_GREETING = re.compile(r"dear (?!sir|madam|customer)(.{2,40}?),?$", re.IGNORECASE)
_FAREWELL = re.compile(
    r"(yours \w+|(kind |best |warm )?regards|sincerely|best wishes|.{0,12}\blove( from)?)\b,? ?", re.I
)
_KIND_OF_PAGE = re.compile(
    r"\b(inv[oe]ice|receipt|statement|bill|template|logo|notice|reminder|quote|estimate|order|menu|page|copy"
    r"|confidential|postage|service requested|class|royal mail|description|item|qty|gst|vat|tax|thank you|welcome)\b",
    re.IGNORECASE,
)
_LEGAL_FORM = re.compile(r"\b(ltd|limited|plc|llc|inc|corp\w*|gmbh|sdn|bhd|s/b)\b", re.IGNORECASE)
_COMPANY = re.compile(
    r"\b(co|company|group|bank|hospital|council|school|pharmacy|surgery"
    r"|clinic|trust|university|association|department|services?|and|sons)\b|&",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Party:
    passages: tuple[Passage, ...]
    """That give the name, and nothing else."""
    section: Section
    is_clear: bool

    @property
    def as_one(self) -> Passage:
        pieces = tuple(piece for passage in self.passages for piece in passage.pieces)
        text = ", ".join(passage.text for passage in self.passages)
        return Passage(text, pieces, any(passage.doubtful for passage in self.passages))


def addressee(document: Document) -> Party | None:
    if labelled := _labelled(_TO, document):
        return labelled
    if titled := next(
        (p for p in document.passages if _is_name(p) and _heads_an_address(p, document, titled=True)), None
    ):
        return _party(titled, document, is_clear=True)
    if shipped := _labelled(_SHIP_TO, document):
        return shipped
    for passage in document.passages:
        if greeting := _GREETING.match(passage.text):
            return Party((replace(passage, text=greeting[1]),), document.section_of[passage], True)
    source = _letterhead(document)
    others = [p for p in document.passages if _is_name(p) and not (source and p in source.passages)]
    apart = [p for p in others if not (source and document.section_of[p] is source.section)]
    if first := next((p for p in apart if _heads_an_address(p, document)), None):
        return _party(first, document, is_clear=bool(source and source.is_clear))
    person = next((p for p in others if HONORIFIC.match(p.text) and not p.text.lower().startswith("dr")), None)
    if not person and not items(document):  # A label or an envelope may give a bare name.
        bare = (p for p in others if re.fullmatch(r"[^\W\d]+( [^\W\d]+){1,2}", p.text))
        person = next((p for p in bare if not _is_plain_english(p.text)), None)
    return Party((person,), document.section_of[person], bool(HONORIFIC.match(person.text))) if person else None


def sender(document: Document) -> Party | None:
    is_invoice = any("invoice" in passage.text.lower() for passage in document.passages)  # A ticket is from a station.
    if labelled := _labelled(_FROM, document) or (_labelled(_BARE_FROM, document) if is_invoice else None):
        return labelled
    letterhead = _letterhead(document)
    if letterhead and letterhead.is_clear:  # A private letter begins with an address, and ends with the name.
        is_official = any(_COMPANY.search(p.text) or is_contact(p.text) for p in letterhead.section.passages)
        if is_official or document.size_of(letterhead.passages[0]) > 1.25:
            return letterhead
    return signer(document) or letterhead


def signer(document: Document) -> Party | None:
    for n, passage in reversed(list(enumerate(document.passages))):
        if farewell := _FAREWELL.match(passage.text):
            rest = passage.text[farewell.end() :]
            names = (
                [replace(passage, text=rest)] if rest else [p for p in document.passages[n + 1 : n + 3] if _is_name(p)]
            )
            if names and names[0].word_count <= 6 and names[0].text[0].isupper():
                return Party(tuple(names), document.section_of[passage], True)
    return None


def _labelled(label: re.Pattern[str], document: Document) -> Party | None:
    for passage, following in zip(document.passages, [*document.passages[1:], None], strict=False):
        if not (found := label.match(passage.text)):
            continue
        if rest := passage.text[found.end() :].strip():
            name = replace(passage, text=re.split(r", (?=\d|P\.? ?O)", rest)[0])
            if re.search(r"[^\W\d]{2}", name.text):
                return Party((name,), document.section_of[passage], True)
        elif following and document.neighbours.below(passage.pieces[-1], 3) in following.pieces:
            if _is_name(following):
                return _party(following, document, is_clear=True)
            name = replace(following, text=following.text.split(", ")[0])
            if _is_name(name):
                return Party((name,), document.section_of[following], True)
    return None


def _letterhead(document: Document) -> Party | None:
    names = [p for p in document.passages if _is_name(p) and not HONORIFIC.match(p.text)]
    # On a till's receipt the company's name may have figures in it, or its registration number after it.
    names += [p for p in document.passages[:4] if p not in names and p.word_count < 10 and _LEGAL_FORM.search(p.text)]
    for recipient in filter(None, (_labelled(_TO, document), _labelled(_SHIP_TO, document))):
        theirs = [p for p in recipient.section.passages if p.pieces[0] is recipient.passages[0].pieces[0]]
        names = [p for p in names if p not in theirs + _following(theirs[0], document)]
    scores = {name: _letterhead_score(name, document) for name in names}
    if max(scores.values(), default=0) < LEAST_SCORE:
        return None
    best = max(scores, key=scores.__getitem__)
    rivals = [score for name, score in scores.items() if document.section_of[name] is not document.section_of[best]]
    lines = [best]
    for following in _following(best, document)[:1]:  # A name in large print may take two lines.
        size = document.size_of(following)
        if _is_name(following) and size > 0.8 * document.size_of(best) and (size > 1.25 or "&" in following.text):
            lines.append(following)
    is_clear = scores[best] >= CLEAR_SCORE and all(scores[best] >= rival + CLEAR_LEAD for rival in rivals)
    # On an envelope, a name that comes well after the first address is the addressee's.
    earlier = document.passages[: document.passages.index(best)]
    is_second = len(earlier) > 4 and any(holds(ValueKind.ADDRESS, p.text) for p in earlier)
    return Party(tuple(lines), document.section_of[best], is_clear and not (is_second and document.size_of(best) < 1.5))


def _letterhead_score(name: Passage, document: Document) -> float:
    """Large print at the top, over an address, with a company's ending, and again in a web or email address."""
    top, following = name.pieces[0].outline[:, 1].min(), _following(name, document)
    earlier = min(sum(piece.outline[:, 1].min() < top for piece in document.pieces), document.passages.index(name))
    score = 2 * min(document.size_of(name) - 1, 1) + 2 * max(0, 1 - earlier / 12) + 0.5 * (document.passages[0] is name)
    score += 1.5 * _heads_an_address(name, document) + 0.7 * bool(_COMPANY.search(name.text))
    score += 0.7 * bool(_LEGAL_FORM.search(name.text)) + 0.5 * (not _is_plain_english(name.text))
    word = max(plain_words(name.text), key=len)
    score += 0.7 * any(len(word) > 4 and word in p.text.lower() and is_contact(p.text) for p in following)
    # Only the sender gives a web site, and only the customer has a person's name under the company's.
    score += 0.7 * any(holds(ValueKind.LINK, p.text) for p in following)
    score -= 0.7 * any(_is_name(p) and p.word_count == 2 and not _is_plain_english(p.text) for p in following[:1])
    section = document.section_of[name]
    return float(score - 1.5 * any(map(_is_name, section.passages[: section.passages.index(name)])))


def _party(first: Passage, document: Document, is_clear: bool) -> Party:
    """A person's name and their company's, as far as the address."""
    names = (first, *takewhile(_is_name, _following(first, document)[:1]))
    return Party(names, document.section_of[first], is_clear)


def _following(passage: Passage, document: Document) -> list[Passage]:
    passages = document.section_of[passage].passages
    return passages[passages.index(passage) + 1 :]


def _heads_an_address(name: Passage, document: Document, titled: bool = False) -> bool:
    if titled and not HONORIFIC.match(name.text):
        return False
    return any(holds(ValueKind.ADDRESS, p.text) or is_contact(p.text) for p in _following(name, document)[:3])


def _is_name(passage: Passage) -> bool:
    text, words = passage.text, passage.text.split()
    if len(words) > 7 or sum(map(str.isalpha, text)) < 3 or is_contact(text) or _KIND_OF_PAGE.search(text):
        return False
    if re.search(r"^\d+ (?!.*\b(ltd|inc)\b)|^\W|\d{3}|:|^dear\b|[a-z]{4}[.!?]$", text, re.IGNORECASE):
        return False
    if passage.has_value or any(holds(kind, text) for kind in (ValueKind.ADDRESS, ValueKind.DATE, ValueKind.AMOUNT)):
        return False
    is_label = any(label.match(text) for label in (_TO, _SHIP_TO, _FROM))
    return not is_label and (len(words) == 1 or 2 * sum(word[0].islower() for word in words) < len(words))


def _is_plain_english(text: str) -> bool:
    return all(map(is_ordinary, plain_words(text)))
