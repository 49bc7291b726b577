"""CHAIR (Rohrbach et al. 2018): which of COCO's 80 kinds of object a text names that its photo does not show."""

import re
from collections.abc import Iterable

# Each kind under its name in COCO, and then other words for it.
_KINDS = """
person, people, man, men, woman, women, boy, girl, child, children, kid, baby, babies, toddler, lady, ladies, guy,
gentleman, gentlemen, adult, player, skier, surfer, skater, skateboarder, snowboarder, rider, cyclist, biker, jockey,
chef, worker, passenger, pedestrian, officer, soldier, driver, customer, shopper, student, mother, father, individual;
bicycle, bike; car, van, minivan, taxi, cab, suv, sedan, jeep, automobile; motorcycle, motorbike, motor bike, dirt bike,
scooter, moped; airplane, aeroplane, plane, jet, aircraft, airliner, jetliner; bus, trolley, minibus; train, locomotive,
tram; truck, lorry, pickup; boat, ship, sailboat, canoe, kayak, yacht, ferry; traffic light, traffic signal, stop light,
stoplight, street light, streetlight; fire hydrant, hydrant; stop sign; parking meter; bench; bird, duck, goose, geese,
pigeon, gull, seagull, parrot, owl, swan, pelican, heron, crow, eagle, hawk, sparrow, hummingbird; cat, kitten, kitty;
dog, puppy, puppies, pup; horse, pony, ponies, foal; sheep, lamb, ram, goat; cow, cattle, bull, calf, calves, ox;
elephant; bear, panda; zebra; giraffe; backpack, rucksack; umbrella, parasol; handbag, purse, wallet, briefcase;
tie, necktie; suitcase, luggage; frisbee; skis, ski; snowboard; sports ball, ball; kite; baseball bat; baseball glove;
skateboard; surfboard; tennis racket, racket, racquet; bottle; wine glass; cup, mug; fork; knife, knives; spoon;
bowl; banana; apple; sandwich, burger, hamburger; orange; broccoli; carrot; hot dog, hotdog; pizza; donut, doughnut,
bagel; cake, cupcake; chair, stool, seat, armchair; couch, sofa, futon, loveseat; potted plant, houseplant; bed;
dining table, table, desk; toilet, urinal; tv, television, monitor; laptop, computer, notebook; mouse, mice; remote;
keyboard; cell phone, phone, cellphone, smartphone, telephone; microwave; oven, stove, stovetop; toaster; sink;
refrigerator, fridge, freezer; book; clock; vase; scissors; teddy bear, teddy; hair drier, hair dryer; toothbrush
"""
_KIND_OF = {
    name: names[0] for group in _KINDS.split(";") for names in [re.findall(r"\w+(?: \w+)?", group)] for name in names
}
KINDS = sorted(set(_KIND_OF.values()))
_NAME = re.compile(rf"\b({'|'.join(sorted(_KIND_OF, key=len, reverse=True))})(?:e?s)?\b")
# Words of the table where they name no such object.
_OTHER_SENSES = re.compile(
    r"\b(baby|adult)(?= (bird|cat|dog|horse|sheep|cow|elephant|bear|zebra|giraffe))"
    r"|\bpassenger(?= (jet|train|plane|bus))"
    r"|\btrain(?= (track|station))|(?<=toilet )(seat|bowl)|(?<=train )car|\bindividual(?= [a-z]+s\b)"
    r"|(?<!\ban )\borange\b|\borange(?= (?!on|in|is|sit|next)[a-z])"
)


def kinds_named(text: str) -> set[str]:
    return {_KIND_OF[name] for name in _NAME.findall(_OTHER_SENSES.sub("", text.lower()))}


def kinds_shown(objects: Iterable[str], captions: Iterable[str]) -> set[str]:
    """As in the paper, what people wrote about a photo counts as well as its labelled objects."""
    return {*(_KIND_OF.get(name.lower(), name) for name in objects), *kinds_named(". ".join(captions))}
