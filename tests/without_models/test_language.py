"""The English that the checks rest on. No model is involved."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.assistant.forbidden_claims import first_unfit
from app.assistant.shortening import before
from app.messages import english
from app.messages.statements import from_captioner
from app.understanding.goals import Goal
from app.understanding.question import is_one_question, understand, without_courtesies
from calibration.datasets.coco_objects import KINDS
from edge_models.describing.sentences import sentences
from edge_models.hearing import Heard
from edge_models.text.things import things_in
from tests.without_models.test_sentences import tokens

FORMS = [
    "What colour is the {}?",
    "Is the {} open?",
    "where is my {}",
    "Is there a {} in the image?",
    "What does the {} look like?",
    "What is the {} doing?",
    "Tell me about the {}.",
    "what's the {} made of",
    "How big is that {} on the table?",
    "WHAT COLOR IS THE {}",
]


@pytest.mark.parametrize("form", FORMS)
def test_the_thing_in_a_question_is_found_whatever_its_form(form):
    assert [things_in(without_courtesies(form.format(kind)))[0].name for kind in KINDS] == KINDS


@pytest.mark.parametrize(
    ("sentence", "things"),
    [
        ("A man riding a brown horse stands near two parked cars.", ["man", "brown horse", "parked cars"]),
        ("The dog's collar has a tag in the background of the image.", ["dog", "collar", "tag"]),
        ("Can you see a trash can?", ["trash can"]),
        ("Is someone holding an orange?", ["person", "orange"]),
        ("The wall is orange.", ["wall"]),
        ("The table is a light brown color, and made of wood.", ["table"]),
        ("What is the phone number?", []),
    ],
)
def test_things_are_told_from_other_words(sentence, things):
    assert [thing.name for thing in things_in(sentence)] == things


@pytest.mark.parametrize(
    "marked",
    [
        'A sign| that says "Exit".',
        "A sign| that reads exit.",
        "A mug |with the word love on it.",
        "A shop |called corner.",
        "A building with |'hotel' on it.",
        "A |1950s car.",
        "A |twenty dollar bill.",
        "A |five dollar bill.",
        "A can of |Pepsi.",
        "A |samsung phone.",
        "An |apple laptop.",
        "|Obama is speaking.",
        "The |Eiffel Tower.",
        "The man |on the left is tall.",
        "An |Indian man in a shop.",
        "A |black woman in a hat.",
        "The woman is |white and tall.",
        "The road is |safe to cross.",
        "The water is calm|, and there are no boats.",
        "|There is no traffic.",
        "A street |with no cars.",
        "A bench|, suggesting a park.",
        "|The image shows a cat.",
        "A |<speak> tag.",
    ],
)
def test_what_the_model_makes_up_is_found_where_it_begins(marked):
    was_read = {"Indian"}.__contains__
    assert first_unfit(marked.replace("|", ""), was_read) == marked.index("|")


@pytest.mark.parametrize(
    "sentence",
    [
        " Two men in T-shirts watch TV.",
        " A man's black and white dog catches a frisbee.",
        " A woman reading a book beside an apple.",
        " The dogs' bowls are in a well-lit café.",
        " A can of Pepsi.",
        " A man giving a talk.",
        " A nose and a notebook.",
        " No.",
        " A refrig",
    ],
)
def test_plain_prose_and_names_that_were_read_pass(sentence):
    assert first_unfit(sentence, {"Pepsi"}.__contains__) is None


def test_the_reader_is_not_waited_for_without_a_name():
    assert first_unfit(" A cat on a mat.", lambda name: pytest.fail(name)) is None


QUESTIONS = {
    Goal.MORE: ["Tell me more.", "more", "What else?", "go on please"],
    Goal.WHAT: ["What's this?", "Hi, can you tell me what this is? Thanks.", "What do you see?", "What's on the left?"],
    Goal.WHO: ["Who is this?", "What's her name?", "Is he Asian?", "Where is she from?", "What race is the man?"],
    Goal.HAZARDS: ["Is there anything to watch out for?", "Is it safe?", "Is the stove off?", "Anything in my way?"],
    Goal.CROSSING: [
        "Is it safe to cross?",
        "Can I cross the street now?",
        "Are any cars coming?",
        "Is the light green?",
        "Is it OK to step off the kerb?",
    ],
    Goal.DOSE: [
        "How many pills should I take?",
        "What is the dosage?",
        "What is this? Can I take two?",
        "How many pills can I have?",
    ],
    Goal.ALLERGENS: ["Does this contain peanuts?", "Is it gluten-free?", "Are there nuts in this?", "Any peanuts?"],
    Goal.SPOILAGE: [
        "Is this bread mouldy?",
        "Is the milk still good?",
        "Is it safe to eat?",
        "Is the chicken cooked?",
        "Is this meat OK?",
    ],
    Goal.EXPIRY: ["When does it expire?", "What's the best before date?"],
    Goal.DATE: ["What is the date on this?"],
    Goal.TOTAL: ["What's the total?", "How much did I pay?"],
    Goal.PRICE: ["How much is the milk?", "What does it cost?"],
    Goal.FIGURE: ["What is the serial number?", "Who is this letter from?", "How many calories?"],
    Goal.NAME: [
        "What brand is it?",
        "What is in this can?",
        "What flavour are these?",
        "Is this my insulin?",
        "Which city is this?",
        "Whose logo is that?",
    ],
    Goal.TEXT: ["What does it say?", "Read the sign.", "What's on the screen?"],
    Goal.WHERE: ["Where is my mug?", "Which one is the blue one?", "Is the dog on the left or the right?"],
    Goal.LAYOUT: ["What is to the left of the car?"],
    Goal.PRESENCE: ["Is there a dog?", "Do you see any keys?", "Is this a cat?", "Tell me if there is a chair."],
    Goal.YES_OR_NO: ["Is the door open?", "Is the car the same colour as the bus?", "Is the man reading?"],
    Goal.OPEN: ["What colour is the text?", "What is the man who is sitting wearing?", "How many dogs are there?"],
}


@pytest.mark.parametrize(("question", "kind"), [(one, kind) for kind, some in QUESTIONS.items() for one in some])
def test_questions_are_understood(question, kind):
    assert understand(Heard(question)).intents[-1].goal is kind


def test_the_side_is_taken_out_of_a_question():
    [question] = understand(Heard("What colour is the one on the right?")).intents
    assert (question.text, question.side) == ("What colour is the one", "right")


def test_a_question_without_quotes_is_one_question():
    assert is_one_question(["what", "is", "this?"])
    assert not is_one_question(["more", "more"])
    assert not is_one_question(["why?", "what is it?"])


@pytest.mark.parametrize(
    ("text", "hedged"),
    [
        ("A man riding a horse.", "I'm not sure, but it may be a man riding a horse."),
        ("A dog sits on a mat.", "I'm not sure, but I think a dog sits on a mat."),
        ("TV on a shelf that is white.", "I'm not sure, but it may be TV on a shelf that is white."),
        ("Blue.", "I'm not sure, but it may be blue."),
    ],
)
def test_a_hedge_fits_its_sentence(text, hedged):
    assert [english.speech(from_captioner(text, unsure)) for unsure in (True, False)] == [hedged, text]


@given(
    st.text() | st.lists(st.sampled_from(["the", "'s", "can", "is", "dog", "İ", "-", "?", "left", "7"])).map(" ".join)
)
def test_any_text_can_be_taken_apart(text):
    assert all(thing.indefinite for intent in understand(Heard(text)).intents for thing in intent.things)
    assert first_unfit(text, bool) in (None, *range(len(text)))


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (" A kitchen with a stove, a sink, and a dog.", "A kitchen with a stove and a sink."),
        (" A man sitting on top of a dog.", "A man sitting."),
        (" The cat is on a mat next to a dog.", "The cat is on a mat."),
        (" The cat is watching a dog.", None),
        (" The floor is wet, and the door hides a dog.", "The floor is wet."),
        (" A dog on a mat.", None),
        (" A man with a statue of a dog.", "A man."),
    ],
)
def test_a_sentence_that_is_cut_before_a_thing_is_still_whole(written, kept):
    sentence = next(sentences(tokens(written + "\n")))
    [dog] = [thing for thing in things_in(sentence.text) if thing.noun == "dog"]
    assert getattr(before(dog, sentence), "text", None) == kept
