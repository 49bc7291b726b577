"""The kinds of question, and the words by which each is known."""

import re
from enum import Enum, auto


class Goal(Enum):
    MORE = auto()
    LAYOUT = auto()
    WHAT = auto()
    WHO = auto()
    HAZARDS = auto()
    LIGHT = auto()
    CROSSING = auto()
    DOSE = auto()
    ALLERGENS = auto()
    SPOILAGE = auto()
    EXPIRY = auto()
    DATE = auto()
    TOTAL = auto()
    PRICE = auto()
    PHONE = auto()
    TIME = auto()
    LINK = auto()
    CODE = auto()
    FIGURE = auto()
    NAME = auto()
    TEXT = auto()
    WHERE = auto()
    PRESENCE = auto()
    YES_OR_NO = auto()
    OPEN = auto()


FACTS = (Goal.EXPIRY, Goal.DATE, Goal.TOTAL, Goal.PRICE, Goal.PHONE, Goal.TIME, Goal.LINK, Goal.FIGURE)
ABOUT_TEXT = (*FACTS, Goal.NAME, Goal.TEXT, Goal.CODE)
NEEDS_CARE = (Goal.DOSE, Goal.ALLERGENS, Goal.SPOILAGE, Goal.CROSSING, Goal.HAZARDS)


_THIS = "(this|that|it|these|those)"
_HUMAN = r"(he|she|they|(the|this|that) (man|woman|person|people|boy|girl|guy|lady|child|baby))"
_PEOPLES = (
    "asian|african|caucasian|hispanic|latin[oa]|european|arab|indian|chinese|japanese|korean|mexican|american|jewish"
    "|muslim|christian|hindu|gay|foreign"
)
ALLERGENS = "gluten|lactose|(pea|wal|hazel)?nuts?|almonds?|dairy|milk|eggs?|soya?|wheat|(shell)?fish|sesame|celery"
_MEDICINE = "pills?|tablets?|capsules?|medicines?|medications?|drugs?|insulin|inhaler|painkillers?"
_FOOD = "food|meat|chicken|fish|milk|bread|cheese|eggs?|fruit|yogh?urt|leftovers|this|it"
_PACKAGE = "can|tin|box|bottle|jar|pack(et|age)?|carton|tube|tub"
KNOWN_BY_PRINT = (
    f"{_PACKAGE}|movie|film|game|book|cd|dvd|album|magazine|{_MEDICINE}|product|brand|drink|soda|soup|coffee"
    "|tea|cereal|wine|beer|card|shop|store|restaurant|company|street|station|letter|document|receipt|mail"
)
YES_OR_NO = "is|are|am|was|were|do|does|did|has|have|can|could|will|would|should|isn't|aren't|doesn't|if|whether"

# The first that matches wins, so those where a wrong answer could do harm come first.
_PATTERNS = {
    Goal.MORE: r"^((say |describe (it |this )?)?(in )?(more|(more )?details?)( about (it|this|that))?|go on|continue"
    r"|(what|anything) else( is there| (do|can) you see)?)$",
    Goal.DOSE: r"\b(over)?dos(e|es|age|ing)\b|\bhow (many|much|often)\b.*\b(take|give|swallow|inject)\b"
    r"|\b(can|should|do|may) i (take|swallow)\b(?! a (photo|picture))|\b(safe|ok|okay) to take\b|\b(mg|milligrams?)\b"
    rf"|\bhow (many|much|often)\b.*\b({_MEDICINE})\b.*\b(i|we|he|she|day)\b",
    Goal.ALLERGENS: rf"allerg|\b(gluten|lactose|vegan|vegetarian|halal|kosher)\b|\b({ALLERGENS})[ -]free\b"
    rf"|\b(contains?|free (of|from)|made with|{_THIS} (have|has|got))\b.*\b({ALLERGENS})\b"
    rf"|^({YES_OR_NO}|any)\b.*\b((pea|wal|hazel)?nuts?|dairy|soya?|shellfish|sesame)\b"
    rf"|\b({ALLERGENS}) in ({_THIS}|here|my|the (food|meal|dish|cake|bar|sauce))\b",
    Goal.SPOILAGE: r"\b(spoil(ed|t)|mou?ldy?|rotten|stale|rancid|edible|poisonous|undercooked|cooked|expired)\b"
    rf"|\b({_FOOD})( (look|smell|seem)s?)? (ok|okay|good|fine|bad|alright)$|\b(look|smell)s? off$"
    r"|\bgone (off|bad)\b|\bstill (good|fresh|ok|okay|fine)\b|\b(fresh|out of date|raw)$"
    r"|\b(safe|ok|okay|good|fine|fit|right) to (eat|drink)\b|\b(can|should) i (still )?(eat|drink)\b",
    Goal.CROSSING: r"\b(i|we|to) cross\b|\b(safe|clear|ok|okay) to (go|walk)\b|\b(can|should|may) (i|we) (go|walk)\b"
    r"|\b(road|street|crossing|crosswalk) (is )?(clear|empty)\b|\b(cars?|traffic|anything|vehicles?) coming\b"
    r"|\b(walk|crossing|pedestrian) (sign|signal|light)\b|\b(light|signal|man) (turned |gone )?(green|red)$"
    r"|\bgreen (light|man)\b|\bstep (off|out|into)\b",
    Goal.HAZARDS: r"\b(un)?safe(ly)?\b|\b(danger(s|ous)?|hazard(s|ous)?|obstacles?|careful|risky?|trip)\b"
    r"|\b(watch|look) out\b|\bin (my|the) way\b|\b(way|path|floor|coast|it)( ahead)?( is)? clear\b|\b(ok|okay) to\b"
    r"|\b(stove|oven|hob|cooker|burner|gas|iron)( is)?( still| turned| switched)* (on|off|hot)$",
    Goal.LIGHT: r"^(is|are|if|whether) (the|a|any|my) (lights?|lamps?)( is| are)?( still| turned| switched)* (on|off)"
    r"( or (on|off))?( in here| here)?$|^did i leave (the|a) lights? on$"
    r"|^(is it|how) (dark|bright|light)( is it)?( in)? here$"
    r"|^how (dark|bright) is it$",
    Goal.WHO: r"\bwho(?! .*\b(for|from|to|by|wrote|made|makes|sent|author|sings|artist)\b)\b(?<![a-z] who)"
    r"|\bwhose face\b|\b(his|her|their|(man|woman|person|boy|girl|guy|lady|child)'s) names?\b"
    rf"|\bname of {_HUMAN}|{_HUMAN} (called|from)$|\brecogni[sz]e ({_HUMAN}|him|her|them|anyone)\b"
    r"|\b(ethnic\w*|nationality|religion|celebrity|famous)\b|\b(what|which|his|her|their|'s) (race|skin)\b"
    rf"|{_HUMAN} (is |look )?(an? )?({_PEOPLES}|(black|white)( or \w+)?$)"
    rf"|\b({_PEOPLES}|black|white) (man|woman|person|people)\b",
    Goal.LAYOUT: r"\blayout\b|\bwhere is everything\b|\b(left|right)( side)? of the\b",
    Goal.OPEN: r"\bcolou?rs?\b",
    Goal.CODE: r"\b(bar ?code|qr)\b",
    Goal.EXPIRY: r"\bexpir|\b(use|sell|best)[ -](by|before)\b|\bvalid\b",
    Goal.DATE: r"\bdated?\b|\bwhat (day|year|month)\b|^when\b",
    Goal.TOTAL: r"\b(total|owe|amount due|amount$|add up)\b|\bhow much\b.*\b(pay|paid|spend|spent|bill|receipt)\b",
    Goal.PRICE: r"\b(prices?|costs?)\b|\bhow much (is|are|was|were)\b",
    Goal.PHONE: r"\b(tele)?phone number\b|\bnumber to call\b",
    Goal.TIME: r"\b(what time|the time)\b(?! of)",
    Goal.LINK: r"\b(web ?site|web address|url|e-?mail)\b",
    Goal.FIGURE: r"\b(numbers?|code|serial|model|address|temperature|calories|sodium|sugar content|weight|weigh"
    r"|password|ingredients|instructions|directions|denomination|percent\w*|score|speed limit|set (to|at)|grams"
    r"|licen[cs]e plate|ounces)\b(?! of (?!th))"
    r"|\bhow much (money|cash|sugar|salt|fat|protein)\b|\bhow long\b.*\b(cook|bake|microwave|heat)\b"
    r"|\b(what|which) (bill|banknote|coin|bus|route|platform|floor|size|page)\b|\bdollars?\b"
    r"|\bwho\b.*\b(for|from|to|by|wrote|sent|author|sings|artist)\b",
    Goal.NAME: rf"\b(title|name|called|brand|flavou?r|scent|make of|who (made|makes))\b"
    rf"|\b(what|which) ((kind|type|sort) of )?({KNOWN_BY_PRINT}|city|town|country|landmark)\b"
    r"|\b(what|which|whose) (\w+ )?(logo|team|airline|make|manufacturer)\b"
    rf"|^(is|are) {_THIS} (an? |my |the )?(\w+ )?({_MEDICINE})$"
    rf"|\bwhat('s| is)?( in| inside)? (this|that) ({KNOWN_BY_PRINT})( is)?$"
    rf"|\bwhat('s| is) (in|inside) (the|my) (can|tin|jar|pack(et|age)?|carton)\b",
    Goal.TEXT: r"\b(says?|said|saying|reads?|written|writing on|the writing|text|words?|printed|message|showing)\b"
    r"|\bwhat('s| is)? on (the|this|my) (\w+ )?(screen|display|monitor|label|sign|page|paper|menu|note)\b",
    Goal.WHAT: rf"^what('s| is| are)?( {_THIS}| here| there| in front of me| ahead| the one)*"
    r"( (item|thing|object|one|.*(picture|photo) of))?( is| are)?$|\bwhat (do|can) you see$"
    r"|\bwhat am i (looking at|holding|pointing at)\b"
    r"|^(describe|identify)( this| that| the (scene|photo|picture|image))?$"
    rf"|^(is )?{_THIS}( item| thing)?$",
    Goal.WHERE: rf"^(where\b(?!.*\b{_THIS}( taken| photo| picture)?$)(?! am i| are we)|where('s| is) it$)"
    rf"|\bwhich (side|one)\b"
    r"|\bleft or (the )?right\b|^(find|locate)\b",
    Goal.PRESENCE: r"^((if|whether) )?((is|are) there|there (is|are)|(do|can) you (see|spot|find)|any)\b"
    rf"|^((is|are) {_THIS}|((if|whether) )?{_THIS} (is|are))( indeed| really)? (an?|my|some)\b"
    r"|^(is|are) (any|some)(one|body)( there| here)?$",
    Goal.YES_OR_NO: rf"^({YES_OR_NO})\b|^{_THIS} (is|are)\b",
}
_COMPILED = {kind: re.compile(pattern) for kind, pattern in _PATTERNS.items()}


def goal_of(text: str) -> Goal:
    """`text` is in lower case, without courtesies or its last punctuation."""
    kind = next((kind for kind, pattern in _COMPILED.items() if pattern.search(text)), Goal.OPEN)
    return Goal.YES_OR_NO if kind is Goal.OPEN and re.match(rf"({YES_OR_NO})\b", text) else kind
