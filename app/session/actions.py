"""Everything that a user can ask for, each with its key, its control's label, and the words that mean it."""

import re
from dataclasses import dataclass
from enum import Enum

from app.understanding.question import without_courtesies
from edge_models.text.things import things_in

_THE_TEXT = "(all )?the (text|page|words|label|letter|sign|document)"


class Action(Enum):
    DESCRIBE = (
        "Describe",
        " ",
        (
            r"describe( it| this| again)?|look( again)?|(take )?(a |another )?(new )?(picture|photo)"
            r"|what('s| is) (this|that|in front of me)|what (do|can) you see"
        ),
    )
    MORE = "More", "m", r"more( about (it|this|that))?|what else( (do|can) you see)?"
    READ = (
        "Read",
        "r",
        rf"(read|reed|red)( (it|this|that|{_THE_TEXT}))?( (all|out|a?loud|again|(to|for) me))*",
    )
    ASK = "Ask", "a", r"ask( a question)?"
    REPEAT = "Repeat", "p", r"(say (it |that )?)?again|repeat( it| that)?|pardon|what did you (just )?say|come again"
    STOP = "Stop", "escape", r"stop( it| that| \w+ing)?|(be )?quiet|shut up|cancel|never ?mind|(that's )?enough|nothing"
    PREVIOUS = "Previous line", "b", r"(go )?back( a line| one line)?|(read )?(the )?(previous( line)?|line before)"
    PAUSE = "Pause", "w", r"pause|paws|wait|hold on"
    NEXT = "Next line", "n", r"(read )?(the )?next( line)?|skip( it| that)?"
    RESUME = "Resume", "", r"resume|continue( reading)?|(go|carry|read) on|keep (going|reading)"
    TOOLS = "Tools", "", r"(open )?(the )?tools"
    SETTINGS = "Settings", "s", r"(open |change |go to )?(the |my )?(settings?|options|preferences)"
    HELP = "Help", "h", r"help( me)?|what can (you do|i (say|do|ask))|how do(es this work| i use (this|you))"
    LIVE_READING = "Live reading", "t", r"(start )?(live|continuous) (reading|text)|read (live|as i (go|move))"
    FIND = "Find", "f", r"find( something)?"
    COLOUR = "Colour", "c", r"(what('s| is)? )?(the )?colou?r( is this| is that| in the middle)?"
    LIGHT = "Light", "l", r"light( tone| detector| meter| level)?"
    BACK = "Back", "", r"close( the)?( settings| tools)?|main (screen|menu)"
    PREVIEW = "Preview verbosity", "", r"preview( the)?( verbosity)?( levels)?"
    RESET = "Restore defaults", "", r"(restore|reset)( the| my| all| to)?( default)? (settings|defaults)"
    QUIT = "Quit", "q", r"quit|exit|good ?bye|close the app"

    def __init__(self, label: str, key: str, pattern: str) -> None:
        self.label, self.key, self.pattern = label, key, pattern

    def is_meant_by(self, *forms: str) -> bool:
        return any(re.fullmatch(self.pattern, form) for form in forms)


KEYS = {action.key: action for action in Action if action.key} | {"ctrl": Action.STOP}


@dataclass(frozen=True)
class Adjustment:
    key: str
    by: int = 0
    to: str = ""


@dataclass(frozen=True)
class Search:
    words: str


_SPEAK = r"((speak|talk|read|go) )?(a (little )?(bit )?)?"
_STEPS = {
    rf"{_SPEAK}(slower|more slowly|slowly)|slow down|too fast": Adjustment("speech_rate", -1),
    rf"{_SPEAK}(faster|quicker|more quickly)|speed up|too slow": Adjustment("speech_rate", 1),
    rf"{_SPEAK}louder|(turn (the |it )?)?(volume |it )up|speak up": Adjustment("volume", 1),
    rf"{_SPEAK}(quieter|softer)|(turn (the |it )?)?(volume |it )down|too loud": Adjustment("volume", -1),
    r"(give me )?(shorter|briefer)( answers?| descriptions?)?|(say|talk) less|less detail": Adjustment("verbosity", -1),
    r"(give me )?(longer|fuller)( answers?| descriptions?)?": Adjustment("verbosity", 1),
    r"(bigger|larger) (text|print)|make the text (bigger|larger)": Adjustment("text_size", 1),
    r"smaller (text|print)|make the text smaller": Adjustment("text_size", -1),
}
_PRINTED = re.compile(r"\b(ingredients|instructions|directions|dose|code|barcode|total|price|date|number)\b")
_SET = re.compile(
    r"(?:set|change) (?:the )?([a-z ]+?) to (.+)|(?:turn |switch )?(?:the )?(tips|sounds|instant answers) (on|off)"
    r"|(?:turn|switch) (on|off) (?:the )?(tips|sounds|instant answers)"
)


def command_in(said: str) -> Action | Adjustment | Search | None:
    """None if it is a question. A command is the whole of what was said, but for its courtesies."""
    forms = (without_courtesies(said), said)
    text, whole = (re.sub(r"[^\w' ]", "", form.lower().replace("-", " ")) for form in forms)
    if action := next((action for action in Action if action.is_meant_by(text, whole)), None):
        return action
    if found := re.fullmatch(r"(?:(?:can|could) you |help me )?(?:find|look for|search for|locate) (.+)", text):
        return Search(found[1]) if things_in(f"find {found[1]}") and not _PRINTED.search(found[1]) else None
    if found := _SET.fullmatch(text):
        return Adjustment(found[1] or found[3] or found[6], to=found[2] or found[4] or found[5])
    return next((step for pattern, step in _STEPS.items() if re.fullmatch(pattern, text)), None)
