"""What a learner may write after a number: the question's unit, and the words that it uses.

The `unit` is always taken, with its short forms. Without one, so is a measure that has no rival in
the sentence that asks, or else in the whole question, and "chance" or "probability" for an answer
from 0 to 1. Any other word of the wording is taken unless it could change the number.
"""

import re
import unicodedata
from functools import lru_cache

from ._rules import RULES, respelled
from ._wording import pieces

# Measures of one kind are rivals: a number that is right in one is wrong in the next.
_KINDS = (
    "bits 比特, nats 奈特, bytes",
    "millimetres millimeters mm 毫米, centimetres centimeters cm 厘米, metres meters m 米, "
    "kilometres kilometers km, inches, feet foot ft, miles",
    "milliseconds ms, seconds s sec 秒, minutes min 分钟, hours h hr hrs 小时, days, weeks, "
    "months, years yr yrs",
    "milligrams mg, grams g 克, kilograms kilos kg, tonnes",
    "millilitres milliliters ml, litres liters l",
    "euros eur €, dollars usd $, pounds gbp £, yuan ¥, cents, pence",
    "kwh kilowatt_hours, mwh megawatt_hours",
    "standard_errors se ses, standard_deviations sd sds",
)
# Plain nouns, unless the unit is one of them.
_OPPOSITES = ({"head", "tail"}, {"positive", "negative"})
# What a question names in other words.
_IMPLIED = {"nats": "natural log|logarithms are natural", "times": r"\b(?:factor|ratio)\b"}
_SYNONYMS = (
    "people persons",
    "labellings labelings",
    "times x fold times_as_many times_as_likely 倍 次",
    "degrees deg ° °c °f",
    "mpg miles_per_gallon",
)
# After a number these would change its worth, or deny it.
_NEVER = (
    "hundred thousand million billion trillion dozen half halves third quarter fifth sixth "
    "seventh eighth ninth tenth hundredth thousandth millionth one two three four five six seven "
    "eight nine ten twice double square squared cubed root factorial log ln exp plus minus over "
    "per percent percentage odds against not no never or than least most "
    "alpha beta gamma delta epsilon eta theta lambda mu pi rho sigma tau"
)
_OF_A_PROBABILITY = ("chance", "probability", "likely", "of the time")
_PER = ("per", "a", "an", "each")
_WORD = f"[{RULES['letter']}]{{2,}}"  # a single letter may be a variable


def _plain(words: str) -> str:
    """As the reader leaves the words after a number."""
    return respelled(unicodedata.normalize("NFKC", words).lower(), "unit_spellings")


def _names(listed: str) -> tuple[str, ...]:
    return tuple(_plain(name.replace("_", " ")) for name in listed.split())


def _mention(names: tuple[str, ...]) -> str:
    # "The second coin" and "the embedding of s" mention no time.
    needs_number = [x for x in names if x == "second" or re.fullmatch("[a-z]", x)]
    forms = (r"(?:\d ?|\bin |\bper |\bmany )" * (x in needs_number) + re.escape(x) for x in names)
    return f"(?<![a-z])(?:{'|'.join(forms)})(?![a-z])"


_RIVALS = [[_names(measure) for measure in kind.split(",")] for kind in _KINDS]
_MEASURES = [names for kind in _RIVALS for names in kind]
_MENTIONS = {names: re.compile(_mention(names)) for names in _MEASURES}
_SAME = {name: names for names in [*_MEASURES, *map(_names, _SYNONYMS)] for name in names}
_ANY_MEASURE = re.compile(rf"\b(?:{'|'.join(re.escape(x) for m in _MEASURES for x in m)})\b")
_BARRED = set(_names(_NEVER))


@lru_cache(maxsize=4096)
def phrases(unit: str, texts: tuple[str, ...], is_probability: bool) -> tuple[str, ...]:
    """``texts`` are the question's, ending in the one that asks.

    >>> phrases("bits", ("Convert $x$ million nats.",), False)
    ('bit', 'convert', '比特')
    """
    prose = " | ".join(p.text for text in texts for p in pieces(text) if p.kind == "text")
    for name, pattern in _IMPLIED.items():
        prose = re.sub(pattern, rf"{name} \g<0>", prose, flags=re.IGNORECASE)
    text = _ANY_MEASURE.sub("|", _plain(prose))
    barred = _BARRED.union(*(pair for pair in _OPPOSITES if _plain(unit) in pair))
    words = set(re.findall(_WORD, text)) - barred
    found = words | set(_spellings(unit) if unit else _measures_meant(prose))
    found |= {name for word in words for name in _SAME.get(word, ()) if name != "x"}
    if " per " not in _plain(unit):
        rates = re.findall(rf"\b({'|'.join(_PER)}) ({_WORD})", _plain(prose))
        found |= {f"{per} {word}" for per, word in rates if word in found}
    if is_probability and not unit:
        found |= set(_OF_A_PROBABILITY)
    return tuple(sorted(found - {"an"}))


def names_unit(words: str, unit: str) -> bool:
    return any(f" {name} " in f" {words} " for name in _spellings(unit))


def _spellings(unit: str) -> list[str]:
    """Those of a unit such as "bits", "square minutes" or "bits per flip"."""
    measure, _, each = _plain(unit).partition(" per ")
    side = re.sub("^square | squared$", "", measure)
    names = list(_SAME.get(side, [side]))
    if side != measure:
        names = [form.format(x) for x in names for form in ("square {}", "sq {}", "{} squared")]
    return names + [f"{per} {x}" for per in _PER for x in _SAME.get(each, [each]) if each]


def _measures_meant(prose: str) -> list[str]:
    """Those without a rival in the sentence that asks or, if it has none of a kind, anywhere."""
    asking = re.findall(r"(?:[^.?|]|\.\d)*\?", prose)[-1:]
    texts, meant = [_plain(text) for text in [*asking, prose]], list[str]()
    for kind in _RIVALS:
        mentioned = ([x for x in kind if _MENTIONS[x].search(text)] for text in texts)
        if len(measures := next(filter(None, mentioned), [])) == 1:
            meant += measures[0]
    return meant
