"""What a question can ask for. calibration/questions has examples of each."""

from enum import Enum, auto


class Goal(Enum):
    # About the scene.
    MORE = auto()
    DESCRIBE = auto()
    LAYOUT = auto()
    WHO = auto()
    PEOPLE = auto()
    WHERE = auto()
    PRESENCE = auto()
    COUNT = auto()
    COLOUR = auto()
    MATCH = auto()
    LIGHT = auto()
    OBSTACLES = auto()
    CROSSING = auto()
    YES_OR_NO = auto()
    OPEN = auto()
    FRAMING = auto()
    MONEY = auto()
    GENUINE = auto()
    # About print.
    READ_ALL = auto()
    READ_PART = auto()
    SUMMARY = auto()
    SENDER = auto()
    ADDRESSEE = auto()
    NAME = auto()
    TOTAL = auto()
    PRICE = auto()
    ITEMS = auto()
    DATE = auto()
    EXPIRY = auto()
    TIME = auto()
    PHONE = auto()
    LINK = auto()
    ADDRESS = auto()
    REFERENCE = auto()
    CODE = auto()
    DOSE = auto()
    INGREDIENTS = auto()
    CONTAINS = auto()
    INSTRUCTIONS = auto()
    DISPLAY = auto()
    SPELL = auto()
    TEXT_FACT = auto()
    # About neither.
    SPEECH_CONTROL = auto()
    UNSUPPORTED = auto()

    @property
    def is_about_print(self) -> bool:
        return Goal.READ_ALL.value <= self.value <= Goal.TEXT_FACT.value
