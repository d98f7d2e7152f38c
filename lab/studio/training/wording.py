"""Draws wordings from the templates of wordings.toml."""

import random
import re
import tomllib
from pathlib import Path
from typing import Any

WORDINGS: dict[str, Any] = tomllib.loads((Path(__file__).parent / "wordings.toml").read_text(encoding="utf-8"))

NUMBER_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
ONSETS = ["b", "bl", "br", "ch", "d", "dr", "f", "fl", "g", "gl", "gr", "j", "k", "kr", "l", "m", "n", "p", "pl", "qu"]
ONSETS += ["r", "s", "sk", "sn", "t", "th", "tr", "v", "w", "z"]
ENDINGS = ["", "", "b", "ck", "g", "l", "m", "n", "nk", "p", "r", "sh", "t", "tt", "x", "z"]


class Wording(random.Random):
    """A seeded source of choices and of words."""

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def fill(self, templates: str | list[str], **slots: object) -> str:
        """One of the templates, or of the list of that name, with its choices made and its slots filled."""
        text = self.choice(WORDINGS[templates] if isinstance(templates, str) else templates)
        while choice := re.search(r"\{([^{}]*)\}", text):
            text = text[: choice.start()] + self.choice(choice[1].split("|")) + text[choice.end() :]
        text = re.sub(r"<(\w+)>", lambda s: str(slots[s[1]]) if s[1] in slots else self.fill(s[1], **slots), text)
        return re.sub(r"\ba (?=[aeio8]|um)", "an ", text)

    def meaning(self, table: str, **slots: object) -> tuple[str, str]:
        """A key of the table, and one of its wordings."""
        key = self.choice(list(WORDINGS[table]))
        return key, self.fill(WORDINGS[table][key], **slots)

    def request(self, order: str) -> str:
        """An order as someone might put it. One that starts with "!" is a whole sentence already."""
        return order[1:] if order.startswith("!") else self.fill("request", it=order)

    def number(self, value: float, in_words: float = 0.3) -> str:
        """In digits or, with that chance if it is small, in words."""
        is_spelt = value in range(len(NUMBER_WORDS)) and self.chance(in_words)
        return NUMBER_WORDS[int(value)] if is_spelt else f"{value:g}"

    def invented_name(self) -> str:
        syllables = (self.choice(ONSETS) + self.choice("aeiou") + self.choice(ENDINGS) for _ in range(2))
        return "".join(syllables)
