"""Turn an error into a sentence, and log it without giving away what was seen or said."""

import logging
import traceback

from app.messages import app_phrases, phrases
from edge_models.memory import is_out_of_memory


class WorkerError(Exception):
    """The message is a sentence for the user."""


def explanation(error: Exception) -> str:
    if isinstance(error, WorkerError):
        return str(error)
    if is_out_of_memory(error):
        return phrases.LOW_MEMORY
    log_failure(error)
    return app_phrases.FAILED


def log_failure(error: BaseException) -> None:
    """Without its message, which might quote a photo's text or a question."""
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger(__name__).error("Unexpected %s:\n%s", type(error).__name__, place)
