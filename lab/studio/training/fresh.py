"""Fifty requests whose wording is from no template. They are model-written, after the adapter was trained."""

from answers import Answer, Target, attach, call, make, move, paint, place, remove, scale, turn
from catalogue import DESIGNS, Part

from examples import Example

NAMES = ["table", "sofa", "lamp", "car", "tower", "dog", "barn", "rock"]
SCENE = "".join(call("box", f"{name}.body", 30 * i + 30, 2, 0, 6, 4, 2, "#8f949e") for i, name in enumerate(NAMES))


def the(name: str) -> Target:
    return Target(name, name, name)


TABLE, SOFA, LAMP, CAR, TOWER, DOG, BARN, ROCK = map(the, NAMES)


def new(name: str, color: str = "") -> Answer:
    design = next(design for design in DESIGNS if name in design.names)
    return make(name, color or design.color, design.parts)


def assembly(name: str, description: str) -> Answer:
    """From "part colour w h d; part colour w h d side target; ..."."""
    first, *others = (part.split() for part in description.split(";"))
    answer = make(name, first[1], (Part(first[0], tuple(map(float, first[2:]))),))
    for part, color, *size, side, target in others:
        answer += attach(Part(part, tuple(map(float, size)), color=color), side, the(f"{name}.{target}"))
    return answer


OBJECTS_AND_EDITS = {
    "Would it be much trouble to add a green rocket?": new("rocket", "green"),
    "The village still lacks a fountain.": new("fountain"),
    "ok now a black horse pls": new("horse", "black"),
    "I've always fancied owning a red guitar.": new("guitar", "red"),
    "Treat us to a snowman.": new("snowman"),
    "See if you can manage an orange tent.": new("tent", "orange"),
    "Today's job is a lighthouse.": new("lighthouse"),
    "One teapot, in white, thanks.": new("teapot", "white"),
    "Let a silver robot join the scene.": new("robot", "silver"),
    "Round things off with a huge pink mushroom.": new("mushroom", "pink") + scale(the("mushroom"), "size", 2),
    "The barn is due for a coat of yellow.": paint(BARN, "yellow"),
    "Reupholster the sofa in teal.": paint(SOFA, "teal"),
    "I think the car ought to go purple.": paint(CAR, "purple"),
    "Edge the table rightwards, 5 units or so.": move(TABLE, "right", 5),
    "Roll the car forward a distance of 7.": move(CAR, "front", 7),
    "Winch the lamp up 2 units.": move(LAMP, "above", 2),
    "I'm tired of looking at the rock, so take it out.": remove(ROCK),
    "The tower has to come down for good.": remove(TOWER),
    "Enlarge the dog until it is three times the size.": scale(DOG, "size", 3),
    "The lamp needs to stand twice as tall as it does.": scale(LAMP, "height", 2),
    "Have the car do an about-turn.": turn(CAR, "around"),
    "Two things: the dog goes white, and the rock goes 4 to the left.": paint(DOG, "white") + move(ROCK, "left", 4),
}
ASSEMBLIES = {
    "Here's my design for a florp: a blue base, 5 by 2 by 5, supporting a red spire, 1 by 6 by 1.": assembly(
        "florp", "base blue 5 2 5; spire red 1 6 1 above base"
    ),
    "A grommel has a green body (4 x 4 x 6), and a yellow nose (2 x 2 x 1) sticks out in front of that.": assembly(
        "grommel", "body green 4 4 6; nose yellow 2 2 1 front body"
    ),
    "Try your hand at a zibbit. Lay a white slab, 7x1x7, then seat a black cube, 3x3x3, on the slab.": assembly(
        "zibbit", "slab white 7 1 7; cube black 3 3 3 above slab"
    ),
    "Produce a marnick with a 3x6x3 orange column and, screwed to the column's right, a 4x1x1 gray handle.": assembly(
        "marnick", "column orange 3 6 3; handle gray 4 1 1 right column"
    ),
    "The boss is a thrum: purple torso 6 by 7 by 3, and resting on the torso a gold head 4 by 4 by 3.": assembly(
        "thrum", "torso purple 6 7 3; head gold 4 4 3 above torso"
    ),
    "Work up a selvin. Step one, a brown deck, 8 x 1 x 5. Step two, a white sail, 1 x 7 x 4, on the deck.": assembly(
        "selvin", "deck brown 8 1 5; sail white 1 7 4 above deck"
    ),
    "Build a korrel around a red hub measuring 3 by 3 by 3; its left carries a silver blade of 5 by 1 by 2.": assembly(
        "korrel", "hub red 3 3 3; blade silver 5 1 2 left hub"
    ),
    "Stack up a bantry: gray foot 6x2x6, tan stem 2x5x2 upon the foot, green crown 5x3x5 upon the stem.": assembly(
        "bantry", "foot gray 6 2 6; stem tan 2 5 2 above foot; crown green 5 3 5 above stem"
    ),
    "Now for a whelkin, that being a cyan shell (5, 3, 5) with a pink tail (1, 1, 4) round the back.": assembly(
        "whelkin", "shell cyan 5 3 5; tail pink 1 1 4 behind shell"
    ),
    "Carve an obrel out of a black block 4 wide, 6 high and 2 deep, finished on top with a "
    "white cap 5 wide, 1 high and 3 deep.": assembly("obrel", "block black 4 6 2; cap white 5 1 3 above block"),
    "Suppose there were a nurdle: a 4x5x4 lime tank, sealed above by a 5x1x5 navy lid.": assembly(
        "nurdle", "tank lime 4 5 4; lid navy 5 1 5 above tank"
    ),
    "Devise a pindle. The frame is gold and 2x8x2. To the right of the frame, glue a red flap, 3x2x1.": assembly(
        "pindle", "frame gold 2 8 2; flap red 3 2 1 right frame"
    ),
    "I could use a jorum, i.e. a cream case of 6 by 4 by 3 "
    "that has a teal screen of 4 by 2 by 1 at the front.": assembly(
        "jorum", "case cream 6 4 3; screen teal 4 2 1 front case"
    ),
    "Set out a tessock: an orange mat 10 by 1 by 6, and plant a blue pole 1 by 8 by 1 on the mat.": assembly(
        "tessock", "mat orange 10 1 6; pole blue 1 8 1 above mat"
    ),
    "For a vantle you need a white core (3x3x3), plus a magenta wing (5x1x3) meeting its left face.": assembly(
        "vantle", "core white 3 3 3; wing magenta 5 1 3 left core"
    ),
    "Hammer out a dorlock: brown post 2x7x2. Finish the post with a yellow lantern 3x3x3 up top.": assembly(
        "dorlock", "post brown 2 7 2; lantern yellow 3 3 3 above post"
    ),
    "We'll name it a quimby: a navy plinth 8 x 1 x 8, a silver drum 4 x 4 x 4 sitting on the plinth, "
    "a red knob 2 x 1 x 2 sitting on the drum.": assembly(
        "quimby", "plinth navy 8 1 8; drum silver 4 4 4 above plinth; knob red 2 1 2 above drum"
    ),
    "Mock up a harnet starting with a yellow cabin sized 4 by 4 by 4, then hitch a black engine "
    "sized 2 by 2 by 3 behind the cabin.": assembly("harnet", "cabin yellow 4 4 4; engine black 2 2 3 behind cabin"),
}
RELATIONS = {
    "The dog has earned a spot on the sofa.": place(DOG, "above", SOFA, 0),
    "Stow the car round behind the barn.": place(CAR, "behind", BARN, 1),
    "Drag the table over so that it stands in front of the sofa.": place(TABLE, "front", SOFA, 1),
    "I'd prefer the lamp on the left side of the table.": place(LAMP, "left", TABLE, 1),
    "Reposition the rock alongside the tower.": place(ROCK, "beside", TOWER, 1),
    "Leave the car to the right of the tower, with 3 units between them.": place(CAR, "right", TOWER, 3),
    "Fly a flag from the top of the tower.": new("flag") + place(the("flag"), "above", TOWER, 0),
    "Tether a cow next to the barn.": new("cow") + place(the("cow"), "beside", BARN, 1),
    "In front of the barn, dig a well.": new("well") + place(the("well"), "front", BARN, 1),
    "Display a gold trophy on a black pillar.": new("trophy", "gold")
    + new("pillar", "black")
    + place(the("trophy"), "above", the("pillar"), 0),
}

FRESH = {
    kind: [Example(request, answer, SCENE) for request, answer in answers.items()]
    for kind, answers in [
        ("taught objects and edits", OBJECTS_AND_EDITS),
        ("assemblies with new names", ASSEMBLIES),
        ("relations", RELATIONS),
    ]
}
