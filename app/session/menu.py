"""The pages of controls, and which control has the focus. The window draws this; without one, it is only spoken."""

from dataclasses import dataclass

from app.messages import app_phrases
from app.session.actions import Action
from app.settings.declared import DECLARED, Setting, Settings
from app.settings.value_types import Number, Switch

A = Action
PAGES: dict[str, tuple[Action | Setting, ...]] = {
    app_phrases.MAIN_PAGE: (
        *(A.DESCRIBE, A.MORE, A.READ, A.ASK, A.REPEAT, A.STOP),
        *(A.PREVIOUS, A.PAUSE, A.NEXT, A.TOOLS, A.SETTINGS, A.HELP),
    ),
    app_phrases.TOOLS_PAGE: (A.LIVE_READING, A.FIND, A.COLOUR, A.LIGHT, A.STOP, A.QUIT, A.BACK),
    app_phrases.SETTINGS_PAGE: (*DECLARED.values(), A.PREVIEW, A.RESET, A.BACK),
}


@dataclass(frozen=True)
class Control:
    label: str
    role: str
    value: str = ""
    action: Action | None = None

    @property
    def spoken(self) -> str:
        return ", ".join(filter(None, (self.label, self.role, self.value))) + "."


def control_for(entry: Action | Setting, settings: Settings) -> Control:
    if isinstance(entry, Action):
        return Control(entry.label, app_phrases.BUTTON, action=entry)
    role = {Number: app_phrases.SLIDER, Switch: app_phrases.SWITCH}.get(type(entry.kind), app_phrases.CHOICE)
    return Control(entry.label, role, entry.kind.spoken(getattr(settings, entry.key)))


@dataclass
class Menu:
    page: str = app_phrases.MAIN_PAGE
    focus: int = 0
    announced: bool = False
    """Until the focus has been spoken, a first move must not skip it."""

    @property
    def focused(self) -> Action | Setting:
        return PAGES[self.page][self.focus]

    def move(self, by: int) -> None:
        self.go_to(self.focus + (by if self.announced or by < 0 else 0))

    def go_to(self, index: int) -> None:
        self.focus, self.announced = index % len(PAGES[self.page]), True
