"""Talk to the real assistant about frames."""

import numpy as np

from app.assistant.assistant import Assistant
from app.assistant.report import Report
from app.settings.declared import Settings
from edge_models.cancel import Cancel
from edge_models.hearing import Heard


def talk(models, frame, verbosity="standard"):
    """Return a function that puts a question, or with none asks for the description. It can show another frame."""
    assistant = Assistant(models, Settings(verbosity=verbosity))
    views = [assistant.look(np.ascontiguousarray(frame))]

    def ask(question=None, showing=None):
        if showing is not None:
            views.append(assistant.look(np.ascontiguousarray(showing)))
        if question is None:
            statements = assistant.describe(views[-1], Cancel())
        else:
            statements = assistant.ask(assistant.understand(Heard(question, typed=True)), views[-1], Cancel())
        report = Report.of(statements, views[-1])
        report.heard = " ".join(report.speech)
        return report

    return ask
