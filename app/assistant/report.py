"""All that came of one request."""

from dataclasses import dataclass, field

from app.assistant.view import View
from app.messages.statements import Statement


@dataclass
class Report:
    """Filled in as the request goes on. The names are those that `--json` prints."""

    speech: list[str] = field(default_factory=list)
    caption: str | None = None
    problem: str | None = None
    text: list[str] = field(default_factory=list)
    barcodes: list[str] = field(default_factory=list)
    unsure: bool = False
    question: str | None = None
    answer: str | None = None
    """What was said, without hedges and without the tip."""
    declined: bool = False
    error: str | None = None

    def note(self, statement: Statement) -> None:
        self.answer = f"{self.answer} {statement.text}" if self.answer else statement.text
        self.unsure |= statement.hedged is not None
        self.declined |= statement.declined

    def note_findings(self, view: View) -> None:
        """Only what has been worked out anyway."""
        self.caption = view.caption_written.text if view.caption_written else None
        reader = next((seen for seen in [view, *view.parts.values()] if seen.lines_read is not None), view)
        self.text = [line.text for line in reader.lines_read or [] if line.text]
        self.barcodes = [code.text for code in view.codes_read or []]
