"""What the model may not write, because it makes such things up.

Quotations and figures come only from the reader, a name only where the reader found it too, and left and
right only from geometry.
"""

import re
from collections.abc import Callable

from edge_models.text.lexicon import is_ordinary, word_set

_WITH_CAPITALS = word_set("I TV TVs CD CDs DVD DVDs SUV USB PC ATM LED LCD T-shirt T-shirts Frisbee")
_SMALL_NUMBER = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_HUMAN = "m[ae]n|wom[ae]n|boys?|girls?|person|people|lady|guy|male|female|child|children|kids?|family"
_CLAUSE = r"(,? (that|which|and|while)( \w+)?? |, |\b)"
_UNFIT = re.compile(
    "|".join(
        [
            # Quotations, with the words that lead up to them, and any character that plain prose does not need.
            r"[^a-zé\s.,;'’-]|(?<![a-z])['’]",
            _CLAUSE + r"(says?|saying|reads?|spells?|spelling|states|stating|called|named|(en)?titled|label+ed)(?=\W)",
            r"\b(with |and |displaying |showing |has )?(the|a) (word|letter|number|name|title|phrase|date|price)s?"
            r" (?!on|in|of|is|are|and)[a-z\"“\d]",
            r"\b(sign|text|label|banner|words?) reading(?=\W)",
            # Figures in words.
            rf"\b({_SMALL_NUMBER}|half a)[ -](dollar|cent|pound|euro|percent|degree|o'clock|minute|hour|year|mile"
            r"|gram|kilo|meter|metre|inch)",
            r"\b(\w+teen(?<!canteen)|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|zero)(?=\W)",
            r"\b(penn(y|ies)|nickels?|dimes?)(?=\W)",
            r"\b((on|to|at|in|towards?|from) (the|its|his|her|their|your) (far |top |bottom |upper |lower )?)?"
            r"(left|right)(most)?(?=\W)|\bin the (middle|center) (is|are|has)(?=\W)",
            r"\b(black|white|brown|colou?red|oriental|ethnic|\w+-skinned|(?<=\w )(?-i:[A-Z]\w+)) "
            rf"({_HUMAN})(?=\W)",
            _CLAUSE + r"(safe|safely|safer|harmless|edible)(?=\W)",
            # That something is absent. It misses small things, and a second look for them would pass such a claim.
            _CLAUSE + r"(there (is|are) |there's |with |ha(s|ve) )?(no|nobody|without any|devoid of)(?= \w)",
            # Guesses and padding.
            _CLAUSE + r"(suggest|indicat|contribut|enhanc|imply)(ing|e?s)(?=\W)",
            r"(,? (that|which)|,) (creat|add|giv)(ing|e?s)(?=\W)",
            _CLAUSE + r"(possibly|likely|perhaps|probably|might|could)(?=\W)",
            r"(^\s*|\bin )(the|this) (image|picture|photo)\b(?=\W)|\b(overall|atmosphere|ambiance)(?=\W)",
        ]
    ),
    re.IGNORECASE,
)
# Brands that are also ordinary words.
_BRAND = re.compile(
    r"(dell|ford|coke|coca(-cola)?|sprite|android|google|kindle|mac)\b"
    r"|(apple|windows|blackberry|canon|dodge) (laptop|computer|logo|phone|keyboard|mouse|desktop|camera|truck)",
    re.IGNORECASE,
)
_SKIN = re.compile(rf"\b(?:{_HUMAN}|he|she) (?:is|are) (black|white|brown)(?=[.,\n]| and| with)", re.IGNORECASE)
_WHOLE_WORD = re.compile(r"(?<![\w'’-])[^\W\d]+(?:-[^\W\d]+)*(?=[^\w-])")


def first_unfit(text: str, was_read: Callable[[str], bool]) -> int | None:
    """Where the first thing that may not be said begins. The last word may be unfinished, and is not judged yet."""
    if skin := _SKIN.search(text):
        return skin.start(1)
    found = _UNFIT.search(text)
    for word in _WHOLE_WORD.finditer(text):
        if (not found or word.start() < found.start()) and _is_name(word) and not was_read(word[0]):
            return word.start()
    return found.start() if found else None


def _is_name(word: re.Match[str]) -> bool:
    if word[0] in _WITH_CAPITALS:
        return False
    opens = not word.string[: word.start()].strip() and word[0] == word[0].capitalize()
    return not ((opens or word[0].islower()) and is_ordinary(word[0])) or bool(_BRAND.match(word.string, word.start()))
