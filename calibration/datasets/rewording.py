"""Reword a question as people say it and as speech recognition writes it, keeping its meaning."""

import re
from random import Random

OPENINGS = (
    *("hi,", "hello.", "hey", "okay,", "ok so", "um,", "er", "right,", "so", "and", "now", "sorry,", "excuse me,"),
    *("please", "quick question,", "one more thing,", "good morning.", "let's try again.", "I'm blind, so"),
    *("I hope you can see this.", "sorry to bother you, but", "I need some help here.", "just checking,"),
    *("I can't see it myself.", "I took another picture.", "have a look,", "before I forget,", "hang on,", "thanks."),
)
ENDINGS = (
    *("please", "please?", "thanks", "Thank you.", "Thanks a lot.", "Thank you very much.", "cheers", "if you can"),
    *("I'd appreciate it.", "I can't tell.", "Any idea?", "Can you tell?", "I'm not sure.", "I need to know."),
)
INDIRECT = (
    *("can you tell me", "could you please tell me", "tell me", "do you know", "I'd like to know", "I need to know"),
    *("I was wondering", "can you see", "can you check", "please let me know", "I'm trying to find out"),
)
SPELLINGS = (
    *(("colour", "color"), ("flavour", "flavor"), ("mould", "mold"), ("grey", "gray"), ("kerb", "curb")),
    *(("what's", "what is"), ("where's", "where is"), ("who's", "who is"), ("okay", "ok"), ("photo", "picture")),
    *(("pavement", "sidewalk"), ("tablets", "pills"), ("trousers", "pants"), ("jumper", "sweater"), ("shop", "store")),
    *(("this tin", "this can"), ("packet", "package"), ("hob", "stove"), ("expiry", "expiration")),
)
_SUBJECT = r"(?:this|that|it|these|those|they|there|he|she|i)"


def reworded(question: str, random: Random) -> str:
    text = question.lower()
    for pair in SPELLINGS:
        old, new = random.sample(pair, 2)
        text = re.sub(rf"\b{old}\b", new, text)
    if random.random() < 0.4:
        text = _indirect(text, random.choice(INDIRECT))
    if random.random() < 0.3:
        text = f"{random.choice(OPENINGS)} {text}"
    if random.random() < 0.25:
        text = f"{text} {random.choice(ENDINGS)}"
    if random.random() < 0.5:
        text = re.sub(r"[.,?!]" if random.random() < 0.8 else r"[.,?!']", "", text)
    elif text[-1:].isalpha():
        text += random.choice(".?")
    return text if text.strip() else question


def _indirect(text: str, opening: str) -> str:
    """ "Is it red?" becomes "tell me if it is red", and "What colour is it?" becomes "tell me what colour it is"."""
    if found := re.fullmatch(rf"(is|are|am|was|can|should|will|has|have) ({_SUBJECT}) (.+)", text):
        return f"{opening} if {found[2]} {found[1]} {found[3]}"
    if found := re.fullmatch(r"((?:wh|how)[\w ]*?) (is|are) ((?:this|that|it|these|the|my)\b[\w ]{0,16})\??", text):
        return f"{opening} {found[1]} {found[3]} {found[2]}?"
    return f"{opening} {text}" if text.startswith(("wh", "how")) else text
