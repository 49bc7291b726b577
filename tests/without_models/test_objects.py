"""From boxes to words: kinds, presence, counts, what is on what, vetoes, and the tone that follows a thing."""

import numpy as np
import pytest

from app.assistant.shortening import is_bare
from app.assistant.skills.counting import agreed
from app.assistant.skills.layout import left_to_right
from app.assistant.vetoes import first_doubted, first_state, why_not_judged
from app.devices.sound.cues import FOLLOWING, panned
from app.messages import english, phrases
from app.session.following import LOST_AFTER, SETTLED_AFTER, Follower
from edge_models.describing.sentences import Sentence
from edge_models.imaging.frame_check import Problem, check_frame
from edge_models.spotting.arrangement import in_the_way
from edge_models.spotting.kinds import meaning_of
from edge_models.spotting.objects import Area, Count, Presence
from edge_models.text.things import things_in
from tests.support.boxes import objects

COUCH = ("couch", 0.99, (0.3, 0.3, 0.7, 0.85))
ROOM = objects(
    COUCH,
    ("dog", 0.99, (0.4, 0.32, 0.55, 0.55)),
    ("cat", 0.95, (0.75, 0.7, 0.93, 0.95)),
    ("screen", 0.99, (0, 0.2, 0.16, 0.5)),
    ("person", 0.7, (0.02, 0.25, 0.12, 0.4)),
    ("bottle", 0.6, (0.2, 0.4, 0.22, 0.45)),
    ("cup", 0.1, (0.25, 0.4, 0.27, 0.45)),
)


def thing(words):
    return things_in(words)[-1]


@pytest.mark.parametrize(
    ("words", "kinds"),
    [
        ("a little girl", {"person"}),
        ("two men", {"person"}),
        ("anyone", {"person"}),
        ("the sofa", {"couch"}),
        ("my coffee mug", {"cup"}),
        ("puppies", {"dog"}),
        ("a refrigerator", {"fridge"}),
        ("a hot dog", {"hot dog"}),
        ("a teddy bear", {"teddy bear"}),
        ("a baby elephant", {"elephant"}),
        ("a bike", {"bicycle", "motorcycle"}),
        ("a toy car", None),
        ("a train station", None),
        ("a toilet bowl", None),
        ("a game controller", None),
        ("my keys", None),
    ],
)
def test_everyday_words_are_mapped_onto_kinds(words, kinds):
    meaning = meaning_of(thing(words))
    assert (meaning and {kind.name for kind in meaning.kinds}) == kinds


@pytest.mark.parametrize(
    ("words", "presence"),
    [
        ("a sofa", Presence.CLEAR),
        ("a bottle", Presence.FAINT),
        ("a cup", Presence.UNKNOWN),
        ("a red bicycle", Presence.ABSENT),
        ("a person", Presence.ABSENT),  # Only on the screen.
        ("a puppy", Presence.UNKNOWN),
        ("a table", Presence.UNKNOWN),
        ("keys", Presence.UNKNOWN),
    ],
)
def test_what_the_boxes_say_of_a_thing(words, presence):
    assert ROOM.presence(thing(words)) is presence


def test_a_close_up_denies_nothing_but_people():
    assert [objects().doubts(thing(words)) for words in ("a bottle", "a man")] == [False, True]


def test_a_half_of_the_frame_has_only_its_own_things():
    halves = [ROOM.within(Area(left, 0, left + 0.5, 1)) for left in (0, 0.5)]
    assert [half.presence(thing("a cat")) for half in halves] == [Presence.ABSENT, Presence.CLEAR]


def test_two_boxes_on_one_thing_count_once():
    places = [(0.99, 0.1), (0.97, 0.11), (0.8, 0.4), (0.5, 0.7)]
    cups = objects(*[("cup", score, (x, 0.4, x + 0.2, 0.6)) for score, x in places])
    assert cups.count(thing("cups")) == (1, 2, 3)


@pytest.mark.parametrize(
    ("count", "guess", "said"),
    [
        ((3, 3, 3), 2, (3, True)),
        ((2, 3, 5), 3, (3, True)),
        ((2, 3, 5), 2, (3, False)),
        ((1, 1, 2), 2, (2, False)),
        ((1, 1, 1), 2, (1, False)),
        ((8, 8, 8), 8, (8, False)),
    ],
)
def test_a_count_is_sure_only_with_clear_boxes_or_a_second_witness(count, guess, said):
    assert agreed(Count(*count), guess) == said


def test_the_layout_goes_from_left_to_right_and_says_what_is_on_what():
    assert [english.speech(statement) for statement in left_to_right(ROOM.clear_boxes, 4 / 3)] == [
        "On the left, a screen.",
        "In the middle, a couch with a dog on it.",
        "On the right, a cat.",
    ]


def test_near_and_far_go_by_size_and_foot():
    street = objects(("dog", 0.99, (0, 0.3, 0.5, 1)), ("car", 0.99, (0.8, 0.4, 0.9, 0.46)))
    said = [english.speech(statement) for statement in left_to_right(street.clear_boxes, 4 / 3)]
    assert said == ["On the left, a dog close by.", "On the right, a car far away."]


def test_what_is_on_the_floor_is_in_the_way_and_what_is_on_the_couch_is_not():
    assert [box.kind.name for box in in_the_way(ROOM.clear_boxes, 4 / 3)] == ["cat", "couch"]
    before_it = objects(COUCH, ("dog", 0.99, (0.4, 0.6, 0.55, 0.9)))
    assert [box.kind.name for box in in_the_way(before_it.clear_boxes, 4 / 3)] == ["dog", "couch"]


@pytest.mark.parametrize(
    ("written", "vetoed"),
    [
        ("A young man is ", "young man is "),
        ("A dog and a dog.", "dog."),
        ("A dog next to a train.", "train."),
        ("A dog next to a train", None),
        ("A dog next to a train sta", None),
        ("A dog next to a train station.", None),
    ],
)
def test_a_thing_is_vetoed_once_its_name_is_over(written, vetoed):
    index = first_doubted(written, ROOM.doubts)
    assert (None if index is None else written[index:]) == vetoed


@pytest.mark.parametrize(
    ("written", "vetoed"),
    [
        ("The door is closed, and", "closed"),
        ("The gate appears to be slightly open.", "open"),
        ("The door is brown and shut.", "shut"),
        ("A room with an open wooden door.", "open"),
        ("The stove is on.", "on"),
        ("A shirt with a stain on it.", "stain"),
        ("The kettle is on the stove.", None),
        ("A stained glass window.", None),
        ("A cat with its eyes closed.", None),
        ("An open book by a window.", None),
    ],
)
def test_states_that_cannot_be_judged_are_not_written(written, vetoed):
    index = first_state(written)
    assert (None if index is None else written[index:].split()[0].strip(".,")) == vetoed


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("Is the door open", phrases.CANNOT_JUDGE_STATE),
        ("Is the oven still on", phrases.CANNOT_JUDGE_STATE),
        ("Any stains on it", phrases.CANNOT_JUDGE_MARKS),
        ("Is my shirt clean", phrases.CANNOT_JUDGE_MARKS),
        ("What is on the stove", None),
        ("What colour is the door", None),
    ],
)
def test_questions_about_such_states_are_declined(question, message):
    assert why_not_judged(question) == message


def test_a_bare_caption_is_told_from_a_short_one():
    captions = ["A man.", "A man is holding.", "A man surfing.", "A cat on a bed."]
    assert [is_bare(Sentence(text, ())) for text in captions] == [True, True, False, False]


def test_a_picture_a_few_pixels_wide_is_too_small():
    frame = np.random.default_rng(0).integers(0, 255, (3, 2, 3), np.uint8)
    assert (check_frame(frame).usable, check_frame(frame).problem) == (False, Problem.TOO_SMALL)


def at(x):
    return Area(x - 0.05, 0.4, x + 0.05, 0.6)


def test_the_tone_comes_from_the_things_side_and_quickens_towards_the_centre():
    followers = [Follower(at(x)) for x in (0.1, 0.35, 0.5, 0.9)]
    left, right = np.transpose([np.abs(panned(FOLLOWING, each.pan).samples).max(axis=0) for each in followers])
    assert list(np.sign(right - left)) == [-1, -1, 0, 1]
    assert followers[0].pause_s > followers[1].pause_s > followers[2].pause_s


def test_the_follower_stays_with_its_thing_until_it_is_centred_or_lost():
    follower = Follower(at(0.1))
    follower.update([at(0.5), at(0.2)])
    assert follower.area == at(0.2)
    for _ in range(SETTLED_AFTER):
        assert not follower.is_settled
        follower.update([at(0.5)])
    assert follower.is_settled
    for _ in range(LOST_AFTER):
        assert not follower.is_lost
        follower.update([])
    assert (follower.is_lost, follower.is_in_view) == (True, False)
