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
    "Pop a yellow submarine in for me.": new("submarine", "yellow"),
    "This place is crying out for a windmill.": new("windmill"),
    "Any chance of a white piano?": new("piano", "white"),
    "I was hoping for a pink elephant": new("elephant", "pink"),
    "Rustle up a burger.": new("burger"),
    "My daughter wants a purple castle.": new("castle", "purple"),
    "Start us off with a campfire.": new("campfire"),
    "A bus, a red one.": new("bus", "red"),
    "Surprise the player with a black dragon.": new("dragon", "black"),
    "Knock up a tiny blue tent.": new("tent", "blue") + scale(the("tent"), "size", 0.5),
    "Slap some green paint on the barn.": paint(BARN, "green"),
    "I'd rather the sofa were orange.": paint(SOFA, "orange"),
    "Navy would suit the car better.": paint(CAR, "navy"),
    "Inch the lamp 3 units over to the left.": move(LAMP, "left", 3),
    "Back the car up by 6.": move(CAR, "behind", 6),
    "Get the rock 5 units off the ground.": move(ROCK, "above", 5),
    "The dog is surplus to requirements.": remove(DOG),
    "We can do without the table.": remove(TABLE),
    "Blow the rock up to double its size.": scale(ROCK, "size", 2),
    "Bring the tower down to half its height.": scale(TOWER, "height", 0.5),
    "Swing the sofa round so it faces the opposite way.": turn(SOFA, "around"),
    "Gold for the lamp, and shunt the dog 2 to the right.": paint(LAMP, "gold") + move(DOG, "right", 2),
}
ASSEMBLIES = {
    "Dream up a wibbet: a red core, 3 by 3 by 3, topped with a white cap, 5 by 1 by 5.": assembly(
        "wibbet", "core red 3 3 3; cap white 5 1 5 above core"
    ),
    "A snorkel is a blue pipe (1 x 7 x 1) with a black nozzle (3 x 1 x 1) poking out of its right side.": assembly(
        "snorkel", "pipe blue 1 7 1; nozzle black 3 1 1 right pipe"
    ),
    "I have an idea for a glimmet. Take a gold base, 6x1x6, and stand a silver rod, 1x8x1, on it.": assembly(
        "glimmet", "base gold 6 1 6; rod silver 1 8 1 above base"
    ),
    "Fashion a dorvik out of a 4x4x2 green slab and bolt a 2x2x2 yellow knob onto the front of the slab.": assembly(
        "dorvik", "slab green 4 4 2; knob yellow 2 2 2 front slab"
    ),
    "Our mascot is a plonker: an orange body 5 by 6 by 4, with a pink head 3 by 3 by 3 perched on the body.": assembly(
        "plonker", "body orange 5 6 4; head pink 3 3 3 above body"
    ),
    "Rig up a tarvo. First a gray hull, 9 x 2 x 4. Second, a brown mast, 1 x 9 x 1, above the hull.": assembly(
        "tarvo", "hull gray 9 2 4; mast brown 1 9 1 above hull"
    ),
    "Make a quillon whose teal block is 2 by 5 by 2, and weld a 4 by 1 by 1 red arm to the block's left.": assembly(
        "quillon", "block teal 2 5 2; arm red 4 1 1 left block"
    ),
    "Cobble together a mizzet: black pad 8x1x8, white pillar 2x6x2 on the "
    "pad, cyan lens 3x3x3 on the pillar.": assembly(
        "mizzet", "pad black 8 1 8; pillar white 2 6 2 above pad; lens cyan 3 3 3 above pillar"
    ),
    "Next, a brindle. It is a purple tank (4, 4, 4) trailing a lime tail (1, 1, 6) behind it.": assembly(
        "brindle", "tank purple 4 4 4; tail lime 1 1 6 behind tank"
    ),
    "Sculpt a vexil from a cream plinth 5 wide, 2 high and 5 deep, crowned "
    "by a gold spike 1 wide, 4 high and 1 deep.": assembly(
        "vexil", "plinth cream 5 2 5; spike gold 1 4 1 above plinth"
    ),
    "Picture a drumlo: a 6x3x6 red drum, then a 7x1x7 white lid covering the top.": assembly(
        "drumlo", "drum red 6 3 6; lid white 7 1 7 above drum"
    ),
    "Invent a skerrit. Its torso is navy and 3x5x2. Hang a silver wing, 4x1x2, off the right of the torso.": assembly(
        "skerrit", "torso navy 3 5 2; wing silver 4 1 2 right torso"
    ),
    "Get me a hobnit, meaning a tan cube of 4 by 4 by 4 with a blue panel of 3 by 3 by 1 against its front.": assembly(
        "hobnit", "cube tan 4 4 4; panel blue 3 3 1 front cube"
    ),
    "Lay out a pavane: a green deck 12 by 1 by 8, and balance a yellow post 1 by 5 by 1 on top.": assembly(
        "pavane", "deck green 12 1 8; post yellow 1 5 1 above deck"
    ),
    "To get a fizgig, begin from a magenta hub (2x2x2); a black bar (6x1x1) joins it on the left.": assembly(
        "fizgig", "hub magenta 2 2 2; bar black 6 1 1 left hub"
    ),
    "Forge a krannog: silver shaft 1x9x1. Cap the shaft with a gray head 5x2x2.": assembly(
        "krannog", "shaft silver 1 9 1; head gray 5 2 2 above shaft"
    ),
    "I call it a lumpkin: a brown base 7 x 2 x 7, a red dome 5 x 3 x 5 "
    "over the base, a white tip 1 x 2 x 1 over the dome.": assembly(
        "lumpkin", "base brown 7 2 7; dome red 5 3 5 above base; tip white 1 2 1 above dome"
    ),
    "Piece together an ostrel using a pink shell sized 4 by 3 by 5, and "
    "tack a teal fin sized 1 by 2 by 3 to its back.": assembly(
        "ostrel", "shell pink 4 3 5; fin teal 1 2 3 behind shell"
    ),
}
RELATIONS = {
    "The lamp's proper place is on the table.": place(LAMP, "above", TABLE, 0),
    "Hide the dog behind the sofa.": place(DOG, "behind", SOFA, 1),
    "Pull the car up in front of the barn.": place(CAR, "front", BARN, 1),
    "Plonk the rock down just left of the tower.": place(ROCK, "left", TOWER, 1),
    "Shuffle the table across until it's next to the sofa.": place(TABLE, "beside", SOFA, 1),
    "Station the dog 4 units to the right of the barn.": place(DOG, "right", BARN, 4),
    "Perch a chicken on top of the barn.": new("chicken") + place(the("chicken"), "above", BARN, 0),
    "Grow a cactus beside the rock.": new("cactus") + place(the("cactus"), "beside", ROCK, 1),
    "Behind the tower there ought to be a mountain.": new("mountain") + place(the("mountain"), "behind", TOWER, 1),
    "Serve a white cake on a blue stool.": new("cake", "white")
    + new("stool", "blue")
    + place(the("cake"), "above", the("stool"), 0),
}

FRESH = {
    kind: [Example(request, answer, SCENE) for request, answer in answers.items()]
    for kind, answers in [
        ("taught objects and edits", OBJECTS_AND_EDITS),
        ("assemblies with new names", ASSEMBLIES),
        ("relations", RELATIONS),
    ]
}
