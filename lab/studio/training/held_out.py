"""The 200 requests that are kept out of training, in the proportions of the published design's test."""

from collections.abc import Callable

from catalogue import DESIGNS

from examples import Example, Examples


def held_out(seed: int = 2027) -> dict[str, list[Example]]:
    source = Examples(seed)
    source.held_out_names = True
    seen: set[str] = set()

    def draw(count: int, *kinds: Callable[[], Example]) -> list[Example]:
        examples: list[Example] = []
        while len(examples) < count:
            example = kinds[len(examples) % len(kinds)]()
            if example.answer.program is not None and example.request not in seen:
                seen.add(example.request)
                examples.append(example)
        return examples

    def design_for(kind: Callable[..., Example]) -> Callable[[], Example]:
        return lambda: kind(source.choice(DESIGNS))

    edits = source.paint, source.move, source.resize, source.remove, source.copy, source.turn, source.two_edits
    return {
        "taught objects and edits": draw(54, design_for(source.new_object)) + draw(35, *edits),
        "assemblies with new names": draw(74, source.assembly),
        "relations": draw(
            37, source.place, design_for(source.new_object_at), source.place, design_for(source.two_objects)
        ),
    }
