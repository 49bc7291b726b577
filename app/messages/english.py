"""Turn a statement into English."""

from collections.abc import Callable, Sequence

from app.messages import phrases
from app.messages.statements import Argument, Certainty, Listing, Source, Statement
from edge_models.text.things import has_verb


def plain(statement: Statement) -> str:
    """Without any hedge."""
    return _filled_in(statement, plain)


def speech(statement: Statement) -> str:
    """As it is spoken and printed."""
    text = _filled_in(statement, speech)
    if statement.certainty is not Certainty.UNSURE:
        return text
    if statement.message in (phrases.LINE, phrases.QUOTED):
        return phrases.DOUBTFUL_LINE.format(text=text)
    if statement.message in phrases.HEDGED:
        return phrases.HEDGED[statement.message].format(**_arguments(statement, speech))
    is_our_clause = statement.source is Source.READ and not statement.message.startswith("{")
    if is_our_clause or has_verb(text.partition('"')[0]):
        return phrases.I_THINK.format(clause=_within_sentence(text))
    return phrases.MAY_BE.format(phrase=_within_sentence(text))


def listed(items: Sequence[str], template: str = phrases.LIST) -> str:
    *others, last = items
    return template.format(others=", ".join(others), last=last) if others else last


def _filled_in(statement: Statement, render: Callable[[Statement], str]) -> str:
    text = statement.message.format(**_arguments(statement, render))
    return text if statement.source is Source.READ else text[:1].upper() + text[1:]


def _arguments(statement: Statement, render: Callable[[Statement], str]) -> dict[str, str]:
    def words(name: str, argument: Argument) -> str:
        if isinstance(argument, Statement):
            opens_a_sentence = name == "then" or f". {{{name}}}" in statement.message
            return render(argument) if opens_a_sentence else _within_sentence(render(argument))
        if isinstance(argument, Listing):
            items = [f'"{_inside_quotes(item).rstrip(".,;:")}"' if argument.quoted else item for item in argument.items]
            return listed(items, argument.joined_by)
        return _inside_quotes(str(argument)) if f'"{{{name}}}"' in statement.message else str(argument)

    return {name: words(name, argument) for name, argument in statement.arguments.items()}


def _inside_quotes(text: str) -> str:
    """A double quote in the photo must not end our quotation."""
    return text.replace('"', "'")


def _within_sentence(text: str) -> str:
    """Drop the opening capital, but not that of "I" or "TV"."""
    return text if text.startswith(("I ", "I'")) or text[1:2].isupper() else text[:1].lower() + text[1:]
