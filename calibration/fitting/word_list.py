"""Make the list of ordinary English words: `python -m calibration.fitting.word_list WORDNET OUT`.

A line is a word, or two joined by an underscore, and its marks. First come its classes, the commonest first: n, v, a
and r for noun, verb, adjective and adverb. The capitals are T if it can name a thing that a camera sees, P if that is a
person, and S for a plural.
"""

import gzip
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
# WordNet's files of animals, artifacts, parts of the body, food, natural objects, people, plants and substances.
PERSON = 18
PHYSICAL = {5, 6, 8, 13, 17, PERSON, 20, 27}
COMMON_SENSES = 2  # Beyond these, a sense counts only if WordNet's corpus has it,
RARE_WORD = 6  # or has the word too seldom to rank its senses.

# What WordNet 3.0 lacks, holds as a trade name, or files as abstract.
ADDED = {
    "nT": "animal armrest backsplash bakeware banknote barcode bill bollard campervan cash charger countertop coupon"
    " crowd doorbell dreadlock duvet earbud flatscreen frisbee gamepad headset hoodie humidifier inhaler invoice jeep"
    " keychain letter logo microfiber money mousepad newspaper note onesie page paperwork placemat playground"
    " quadcopter receipt selfie smartphone smartwatch smoke snowboard stoplight stovetop thermos ticket touchpad"
    " touchscreen trackpad traffic trashcan tshirt vape wetsuit whiteboard creature plant cd dvd suv atm",
    "nTP": "biker",
    "nTPS": "men people women",
    "n": "app download email emoji lettering login username pixel popup screenshot sidebar taskbar toolbar"
    " webpage wifi url usb pc closeup",
    "a": "backlit midsized multicolor pixelated reusable",
}


def word_list(wordnet: Path) -> dict[str, str]:
    ordinary = set(_lower_case_senses(wordnet))
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    nouns: defaultdict[str, list[tuple[int, int, int]]] = defaultdict(list)
    for line in (wordnet / "index.sense").read_text().splitlines():
        key, _, rank, count = line.split()
        word, sense = key.split("%")
        kind, file = "nvara"[int(sense[0]) - 1], int(sense[2:4])
        if (word, file) in ordinary:
            uses[word][kind] += int(count)
            if kind == "n":
                nouns[word].append((int(rank), int(count), file))
    marks = {
        word: "".join(sorted(counts, key=lambda kind: (-counts[kind], "nvar".index(kind))))
        for word, counts in uses.items()
    }
    for word, senses in nouns.items():
        rare = uses[word]["n"] < RARE_WORD
        common = [file for n, (_, count, file) in enumerate(sorted(senses)) if count or n < COMMON_SENSES or rare]
        # Most abstract words, such as "beauty" and "type", can also stand for a person.
        marks[word] += "TP" if common[0] == PERSON else "T" if set(common) & PHYSICAL - {PERSON} else ""
    for kind, part in PARTS.items():
        for form, base, *_ in map(str.split, (wordnet / f"{part}.exc").read_text().splitlines()):
            if form != base and base in uses and kind not in marks.get(form, ""):
                plural = "S" + marks[base].lstrip("nvar") if kind == "n" else ""
                marks[form] = kind + marks.get(form, "") + plural
    for added, words in ADDED.items():
        marks |= {word: "".join(dict.fromkeys(added + marks.get(word, ""))) for word in words.split()}
    return {word: mark for word, mark in marks.items() if word.isalpha() or "T" in mark}


def _lower_case_senses(wordnet: Path) -> Iterator[tuple[str, int]]:
    """Names have capitals only in the data files."""
    for part in PARTS.values():
        for line in (wordnet / f"data.{part}").read_text().splitlines():
            if not line.startswith(" "):
                _, file, _, count, *rest = line.split()
                words = (word.partition("(")[0] for word in rest[: 2 * int(count, 16) : 2])
                yield from ((word, int(file)) for word in words if re.fullmatch("[a-z]+(_[a-z]+)?", word))


def main(wordnet: Path, out: Path) -> None:
    lines = (f"{word} {marks}\n" for word, marks in sorted(word_list(wordnet).items()))
    out.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
