"""The numbers in a text, however it spells them."""

import re

_CARDINALS = """zero one two three four five six seven eight nine ten eleven twelve thirteen
    fourteen fifteen sixteen seventeen eighteen nineteen twenty""".split()
TENS = "thirty forty fifty sixty seventy eighty ninety".split()
CARDINALS = {word: str(value) for value, word in enumerate(_CARDINALS)}
CARDINALS |= {word: f"{tens}0" for tens, word in enumerate(TENS, 3)}
_SCALES = {"mln": "million", "bln": "billion", "bn": "billion"}
_SCALES |= {word: word for word in ("dozen", "hundred", "thousand", "million", "billion")}
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+")


def numbers_in(text: str) -> set[str]:
    """Without "one", which is as often a pronoun.

    >>> sorted(numbers_in("Twelve hurt, one of them in a 1,200 mln dlr plant"))
    ['12', '1200', 'million']
    """
    words = (word.replace(",", "") for word in _TOKEN.findall(text.lower()) if word != "one")
    found = (
        word if word[0].isdigit() else CARDINALS.get(word, _SCALES.get(word)) for word in words
    )
    return set(filter(None, found))
