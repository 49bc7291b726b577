"""Live reading says what is new, and only what has been spoken to its end counts as heard."""

import pytest

from app.messages import app_phrases
from app.session.novelty import NewTextFilter
from app.worker.workspace import Workspace
from harness.rig import wait_until
from tests.support.scripted import LINES, scripted_sure_lines


def said_about(new_text, *frames):
    said = []
    for lines in frames:
        new_text.next_frame()
        for line in filter(new_text.is_new, lines):
            new_text.note_heard(line)
            said.append(line)
    return said


def test_a_line_that_ocr_reads_a_little_differently_is_said_once():
    new_text = NewTextFilter()
    frames = [
        (["Platform 4", "Trains to London"], ["Platform 4", "Trains to London"]),
        (["Platforn 4", "Trains to Lond"], []),
        (["Platforn 4", "Trains to Lond"], []),
        (["PLATFORM 4.", "Trainsto London"], []),
        (["Platform 4 Trains to London", "Way out"], ["Way out"]),
        (["Platform 9"], []),
        (["Platform 4", "x"], []),
        (["Platform 5"], []),
        (["Platform 5"], ["Platform 5"]),
        (["No way out"], ["No way out"]),
    ]
    assert [said_about(new_text, lines) for lines, _ in frames] == [said for _, said in frames]


PAIRS = [
    ("Women", "Men"),
    ("Don't walk", "Walk"),
    ("Northbound", "Southbound"),
    ("Eastbound trains", "Westbound trains"),
    ("Female", "Male"),
    ("Unsafe to drink", "Safe to drink"),
    ("No entry", "Entry"),
    ("Upstairs", "Stairs"),
    ("Decaffeinated", "Caffeinated"),
    ("Hydroxyzine 25 mg", "Hydralazine 25 mg"),
    ("Prednisolone", "Prednisone"),
    ("Bake for ten minutes", "Bake for two minutes"),
    ("Take 1.25 ml", "Take 12.5 ml"),
    ("-5 C", "5 C"),
    ("Gate A", "Gate B"),
    ("Bus 125", "Bus 12"),
    ("Cold", "Hold"),
]


@pytest.mark.parametrize(("first", "second"), PAIRS + [pair[::-1] for pair in PAIRS])
def test_a_line_that_only_looks_like_an_earlier_one_is_said_and_so_is_a_change_back(first, second):
    frames = [[first], [first], [second], [second], [first], [first]]
    assert said_about(NewTextFilter(), *frames) == [first, second, first]
    assert said_about(NewTextFilter(), *[[first, second]] * 3) == [first, second]


def test_a_line_that_was_cut_off_is_said_again(app, monkeypatch):
    monkeypatch.setattr(Workspace, "sure_lines", scripted_sure_lines)
    app.holds_only = "Two."
    app.press("t")
    app.hears("Two.")
    app.press("tab")
    wait_until(lambda: app.cut_off)
    app.holds_only = None
    app.hears("Three.")
    said = app.after("escape")
    assert said[: said.index("Describe, button.")] == [app_phrases.READING_LIVE, *LINES[:2]]
    assert said[-2:] == LINES[1:]
    assert said.count("One.") == 1
