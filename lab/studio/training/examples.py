"""Makes up requests, each with its right answer."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace

import answers
from answers import Answer, Target, call, digits, line, scene_name
from catalogue import DESIGNS, Design, Part
from wording import WORDINGS, Wording

COLORS = ["black", "blue", "brown", "cream", "cyan", "gold", "gray", "green", "lime", "magenta", "navy", "orange"]
COLORS += ["pink", "purple", "red", "silver", "tan", "teal", "white", "yellow"]
ORDINALS = ["first", "second", "third"]


@dataclass(frozen=True)
class Example:
    request: str
    answer: Answer
    scene: str = ""
    """A program that makes the scene as it is before the request."""


def plural(noun: str) -> str:
    return noun if noun.endswith("s") else noun + ("es" if noun.endswith(("ch", "sh", "x")) else "s")


def is_held_out(name: str) -> bool:
    """A tenth of all invented names are kept for testing."""
    return zlib.crc32(name.encode()) % 10 == 0 or name == "zorblatt"


class Examples(Wording):
    """Each public method without arguments makes one example of its kind."""

    held_out_names = False
    odd_lengths = 0.15
    """The share of lengths that are not a single digit."""

    # ---- What requests are made of

    def _name(self) -> str:
        while is_held_out(name := self.invented_name()) != self.held_out_names:
            pass
        return name

    def _part_name(self) -> str:
        taught = self.choice(self.choice(DESIGNS).parts).name
        return self.choices([self.fill("part"), taught, self.fill("noun").split()[-1]], [6, 3, 1])[0]

    def _color(self) -> tuple[str, str]:
        """A colour, and the words for it."""
        if self.chance(0.2):
            return self.meaning("color")
        color = f"#{self.getrandbits(24):06x}" if self.chance(0.03) else self.choice(COLORS)
        return color, color

    def _length(self) -> float:
        if not self.chance(self.odd_lengths):
            return self.randint(1, 9)
        if self.chance(0.15):
            return self.choice([self.randint(10, 40), self.randint(1, 9) + 0.5])
        return self.choice([0.5, 1.5, 2.5, 3.5, 0.25, 0.75, 1.25, 10, 10, 11, 12, 12, 14, 15, 16, 18, 20, 25])

    def _far(self) -> tuple[float, str]:
        far = self._length()
        units = self.fill("units")
        return far, self.number(far) + (units.removesuffix("s") if far == 1 else units)

    def _object(self, x: float = -30) -> Target:
        """An object of the scene, by its name. It stands clear of where new ones are made."""
        noun = self.choices([self.choice(self.choice(DESIGNS).names), self.fill("noun"), self._name()], [6, 3, 1])[0]
        name = scene_name(noun)
        scene = call("box", f"{name}.body", x, 2, 0, 6, 4, 2, "#8f949e")
        adjective = self.fill(["{big|little|tall|small|old|wooden|nice} "]) if self.chance(0.06) else ""
        article = "" if self.chance(0.08) else self.fill("the") + " "
        return Target(article + adjective + noun, noun, name, scene)

    def _whole(self, x: float = -30) -> Target:
        """An object of the scene, in any of the ways to pick one out."""
        target = self._object(x)
        noun, way = target.written, self.random()
        if way < 0.07:
            color = self.choice(COLORS)
            scene = target.scene + call("paint", target.name, color)
            return Target(f"the {color} {noun}", f"{color} {noun}", target.name, scene)
        if way < 0.13:
            which = self.randrange(len(ORDINALS))
            names = [target.name, target.name + "2", target.name + "3"]
            scene = target.scene + "".join(call("copy", names[0], names[i], 0, 0, 20 * i) for i in (1, 2))
            if which > 0 and self.chance(0.3):
                return Target(f"{noun}{which + 1}", f"{noun}{which + 1}", names[which], scene)
            return Target(f"the {ORDINALS[which]} {noun}", f"{ORDINALS[which]} {noun}", names[which], scene)
        return target

    def _it(self, x: float = -30) -> Target:
        return replace(self._object(x), said=self.fill("pronoun"), written="it")

    def _subject(self) -> Target:
        """A whole object, which may be just "it"."""
        return self._it() if self.chance(0.12) else self._whole()

    def _anything(self) -> Target:
        """That, or a part of one, or several."""
        target, way = self._object(), self.random()
        if way < 0.2:
            part = self._part_name()
            said = plural(part) if self.chance(0.3) else part
            name = f"{target.name}.{part}"
            scene = call("box", f"{target.name}.rest", -30, 1, 0, 4, 2, 4, "tan") + call(
                "box", name, -30, 3, 0, 2, 2, 4, "tan"
            )
            if self.chance(0.25):
                return Target(f"the {said}", said, name, scene)
            if self.chance(0.4):
                words = self.fill("part_first", object=target.written, part=said)
                return Target(words, f"{said} of {target.written}", name, scene)
            words = self.fill("object_first", object=target.written, part=said)
            return Target(words, f"{target.written} {said}", name, scene)
        if way < 0.24:
            several = plural(target.written)
            return replace(target, said=self.fill(["{the|all the|both|all} "]) + several, written=several)
        return self._subject()

    def _where(self, target: Target) -> tuple[str, float, str]:
        """A side of the target, a gap, and the words for both."""
        side, words = self.meaning("where")
        gap = 0.0 if side in ("above", "below") else 1.0
        if side != "beside" and not words.startswith(("on", "at", "up")) and self.chance(0.2):
            gap, far = self._far()
            words = f"{far} {words}"
        return side, gap, f"{words} {target.said}"

    def _thing(self, design: Design, several: bool = False) -> tuple[str, Answer, Target]:
        """The words for a new object, such as "a tall red chair"; how to make it; and the object."""
        noun = design.names[0] if self.chance(0.6) else self.choice(design.names)
        made = Target("it", "it", scene_name(noun))
        color, color_words = self._color() if self.chance(0.55) else (design.color, "")
        color_after = color_words and not several and self.chance(0.15)
        answer = answers.make(noun, color, design.parts)
        adjectives = [self.fill("plain")] if self.chance(0.1) else []
        if self.chance(0.2):
            change, adjective = self.meaning("proportion")
            answer += answers.scale(made, change.split()[0], float(change.split()[1]))
            adjectives.append(adjective)
        kind = " ".join(
            filter(None, [*adjectives, "" if color_after else color_words, plural(noun) if several else noun])
        )
        if several:
            count, count_words = self.meaning("count")
            return self.fill("several", count=count_words, kind=kind), answer + line(f"repeat it,{count}"), made
        words = self.fill("thing", kind=kind)
        return self.fill("colored_thing", thing=words, color=color_words) if color_after else words, answer, made

    def _piece(self, taken: list[str]) -> tuple[Part, str]:
        """A part with a new name, and its description."""
        while (name := self._part_name()) in taken:
            pass
        w, h, d = self._length(), self._length(), self._length()
        color, color_words = self._color()
        size = self.fill("size", w=f"{w:g}", h=f"{h:g}", d=f"{d:g}")
        if self.chance(0.04):
            size = " by ".join(self.number(length, in_words=1) for length in (w, h, d))
        return Part(name, (w, h, d), color=color), self.fill("piece", color=color_words, part=name, size=size)

    def _touching(self, target: Target) -> tuple[str, str]:
        side = self.choice(["left", "right", "above", "above", "front", "behind"] * 3 + ["below"])
        words = {table: self.fill(WORDINGS[table][side]) for table in ("side", "face", "where")}
        return side, self.fill("touching", what=target.said, direct=words["where"], **words)

    def _example(self, order: str, answer: Answer, *targets: Target) -> Example:
        return Example(self.request(order), answer, "".join(target.scene for target in targets))

    # ---- New objects

    def _with_detail(self, design: Design, words: str, made: Target) -> tuple[str, Answer]:
        """The words for a thing, with a colour for one of its parts; and how to paint that part."""
        part = self.choice(design.parts)
        color, color_words = self._color()
        said = plural(part.name) if "~" in "".join(part.at) else part.name
        words = self.fill(
            "with_part", thing=words, detail=("" if said.endswith("s") else "a ") + f"{color_words} {said}"
        )
        return words, answers.paint(Target(said, said, f"{made.name}.{part.name}"), color)

    def new_object(self, design: Design) -> Example:
        words, answer, made = self._thing(design, several=self.chance(0.06))
        if self.chance(0.06):
            words, painted = self._with_detail(design, words, made)
            answer += painted
        return self._example(self.fill("new", thing=words), answer)

    def new_object_at(self, design: Design) -> Example:
        """One object in a given place; or several of a kind, or one with a detail."""
        several = self.chance(0.2)
        words, answer, made = self._thing(design, several)
        target, after = self._subject(), Answer()
        side, gap, where = self._where(target)
        thing = self.fill("new_at", thing=words, where=where)
        if several:  # The copies gather round the first, so that is placed before they are made.
            answer, after, thing = Answer(answer.shorthand[:-1]), line(answer.shorthand[-1]), f"{words} {where}"
        elif self.chance(0.15):
            words, after = self._with_detail(design, words, made)
            thing = f"{words} {where}"
        order = f"{where}, {self.fill('build')} {words}" if self.chance(0.15) else self.fill("new", thing=thing)
        if self.chance(0.2):
            order = self.fill("put_new", thing=words, where=where)
        return self._example(order, answer + answers.place(made, side, target, gap) + after, target)

    def two_objects(self, design: Design) -> Example:
        words, answer, first = self._thing(design)
        other_words, other_answer, second = self._thing(self.choice([d for d in DESIGNS if d != design]))
        if self.chance(0.25):
            both = answer + other_answer + Answer(program=None)
            return self._example(self.fill("new", thing=f"{words} and {other_words}"), both)
        first = replace(first, written=first.name.replace("_", " "))
        if self.chance(0.25):
            side, gap, where = self._where(replace(first, said="it"))
            placed = answers.place(second, side, first, gap)
            thing = self.fill("with_other", thing=words, other=other_words, where=where)
        else:
            side, gap, where = self._where(replace(second, said=other_words))
            placed, thing = answers.place(first, side, second, gap), f"{words} {where}"
        return self._example(self.fill("new", thing=thing), answer + other_answer + placed)

    def replacement(self, design: Design) -> Example:
        words, answer, _ = self._thing(design)
        old = self._subject()
        order = self.fill("replace", what=old.said, thing=words)
        return self._example(order, line(f"replace {old.written},") + answer, old)

    def assembly(self) -> Example:
        name = self._name() if self.held_out_names or self.chance(0.6) else self.fill("noun")
        first, words = self._piece([])
        request = self.fill("assembly", name=name, first=self.fill("first_part", piece=words))
        answer = answers.make(name, first.color, (replace(first, color=""),))
        parts = [first.name]
        for _ in range(self.choice([1, 1, 2, 2, 3])):
            to = self.choice([parts[0], parts[-1], self.choice(parts)])
            target = Target(f"the {to}", to, f"{scene_name(name)}.{to}")
            if len(parts) == 1 and self.chance(0.3):
                target = replace(target, said="it", written="it")
            part, words = self._piece(parts)
            side, touching = self._touching(target)
            request += self.fill("next_part", piece=words, touching=touching).replace("it's", "its")
            answer += answers.attach(part, side, target)
            parts.append(part.name)
        return Example(request + self.choice([".", ".", ""]), answer)

    def sized_box(self) -> Example:
        part, words = self._piece([])
        noun = self.choice([part.name, "wall", "box", "platform", "block", "floor", "tower"])
        order = self.fill("new", thing=words.replace(f" {part.name}", f" {noun}"))
        return self._example(order, answers.make(noun, part.color, (Part("body", part.size),)))

    def new_part(self) -> Example:
        target = self._subject()
        if self.chance(0.4):
            name, (*size, side, color) = self.choice(list(WORDINGS["extras"].items()))
            color, color_words = self._color() if self.chance(0.4) else (color, "")
            part = Part(name, tuple(size), color=color)
            order = self.fill("extra", what=target.said, thing=" ".join(filter(None, ["a", color_words, name])))
        else:
            part, words = self._piece(["body"])
            side, touching = self._touching(target)
            order = self.fill("attach", piece=words, touching=touching)
        return self._example(order, answers.attach(part, side, target), target)

    # ---- Edits. Each gives an order and its answer.

    def _paint(self, what: Target) -> tuple[str, Answer]:
        color, words = self._color()
        return self.fill("paint", what=what.said, color=words), answers.paint(what, color)

    def _move(self, what: Target) -> tuple[str, Answer]:
        side, way = self.meaning("way")
        far, far_words = self._far()
        order = self.fill("move", what=what.said, far=far_words, way=way)
        if self.chance(0.15):
            far, order = 2, self.fill("move_a_little", what=what.said, way=way)
        elif self.chance(0.12):
            side, order = self.meaning("lift", what=what.said, far=far_words)
        return order, answers.move(what, side, far)

    def _resize(self, what: Target) -> tuple[str, Answer]:
        way = self.random()
        if way < 0.15:
            length = self._length()
            measure, order = self.meaning("set", what=what.said, number=self.number(length))
            return order, line(f"set {what.written}, {measure}{digits(length)}")
        if way < 0.3:
            factor = self.choice([2, 3, 3, 4, 5, 1.5, 2.5, 0.5, 1.25])
            measure, order = self.meaning("times", what=what.said, number=self.number(factor))
            return order, answers.scale(what, measure, factor)
        change, order = self.meaning("scale" if way < 0.55 else "how", what=what.said)
        order = order if way < 0.55 else self.fill("resize", what=what.said, how=order)
        return order, answers.scale(what, change.split()[0], float(change.split()[1]))

    def _turn(self, what: Target) -> tuple[str, Answer]:
        way, order = self.meaning("turn", what=what.said)
        return order, answers.turn(what, way)

    def _remove(self, what: Target) -> tuple[str, Answer]:
        return self.fill("remove", what=what.said), answers.remove(what)

    def _edit(self, edit: Callable[[Target], tuple[str, Answer]], what: Target) -> Example:
        return self._example(*edit(what), what)

    def paint(self) -> Example:
        everything = replace(self._object(), said=self.fill("everything"), written="everything")
        return self._edit(self._paint, everything if self.chance(0.05) else self._anything())

    def move(self) -> Example:
        return self._edit(self._move, self._anything())

    def resize(self) -> Example:
        return self._edit(self._resize, self._anything())

    def turn(self) -> Example:
        return self._edit(self._turn, self._subject())

    def remove(self) -> Example:
        return self._edit(self._remove, self._anything())

    def two_edits(self) -> Example:
        edits = [self._paint, self._paint, self._move, self._resize, self._turn]
        what, other = self._whole(), self._whole(30)
        if self.chance(0.5):
            other = Target("it", "it", what.name)
        first, answer = self.choice(edits)(what)
        second, other_answer = self.choice([*edits, self._remove] if other.scene else edits)(other)
        order = first.rstrip(".?") + self.fill("then") + second.removeprefix("!").rstrip(".?")
        return self._example(order, answer + other_answer, what, other)

    def place(self) -> Example:
        is_to_it = self.chance(0.1)
        target, what = (self._it(30), self._whole()) if is_to_it else (self._whole(30), self._subject())
        side, gap, where = self._where(target)
        order = self.fill("place_first" if self.chance(0.08) else "place", what=what.said, where=where)
        newest_last = (what, target) if is_to_it else (target, what)
        return self._example(order, answers.place(what, side, target, gap), *newest_last)

    def copy(self) -> Example:
        what, way = self._object(), self.random()
        if way < 0.2:
            count, words = self.meaning("count")
            order = self.fill("copies", what=what.said, count=words)
            return self._example(order, line(f"copy {what.written},{count}"), what)
        if way < 0.5:
            what = self._subject()
            return self._example(self.fill("copy", what=what.said), line(f"copy {what.written},1"), what)
        copy = Target("it", "it", what.name + "2")
        answer = line(f"copy {what.written},1", call("copy", what.name, copy.name))
        if way < 0.8:
            (side, words), (far, far_words) = self.meaning("way"), self._far()
            order = self.fill("copy_to", what=what.said, where=f"{far_words} {words}")
            return self._example(order, answer + answers.move(copy, side, far), what)
        target = self._whole(30)
        side, gap, where = self._where(target)
        order = self.fill("copy_to", what=what.said, where=where)
        return self._example(order, answer + answers.place(copy, side, target, gap), what, target)

    def clear(self) -> Example:
        return self._example(self.fill("clear"), line("clear", call("clear")), self._object())

    def undo(self) -> Example:
        return self._example(self.fill("undo"), line("undo"))

    def decline(self) -> Example:
        return Example(self.fill(["<decline>", "<decline>", "<decline>", "{please|can you|now} <decline>"]), line("no"))
