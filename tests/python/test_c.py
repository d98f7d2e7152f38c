"""The C interface, through ctypes, against the command."""

import ctypes as c
import json
import re
import subprocess
import sys
import zlib

import numpy as np
from command import BUILD, ROOT, InDirectory, cart, games, info, neuralengine, run, sound_of
from PIL import Image

LIBRARY = BUILD / "lib/libneuralengine_c.so"
HEADER = re.sub(r"/\*.*?\*/", "", (ROOT / "include/neuralengine/neuralengine.h").read_text(), flags=re.S)
CONSTANTS = {name: int(value) for name, value in re.findall(r"(NE_\w+) (?:= )?(\d+)\b", HEADER)}
STATES, CONTROLS, READOUTS = (CONSTANTS[f"NE_{name}"] for name in ("STATES", "CONTROLS", "READOUTS"))
SCALARS = {"float": c.c_float, "double": c.c_double, "size_t": c.c_size_t, "ne_status": c.c_int32}


def c_type(written):
    if "*" in written:
        return c.c_char_p if written.strip() == "const char*" else c.c_void_p
    name = written.strip()
    return SCALARS.get(name) or getattr(c, f"c_{name.removesuffix('_t')}")


def struct(name):
    """As the header declares it, which is how a generator of bindings would read it."""
    body = re.search(rf"typedef struct {name} {{(.*?)}}", HEADER, flags=re.S)[1]
    members = re.findall(r"([\w *]+?) (\w+)(?:\[(\d+)\])?;", body)
    fields = [(member, c_type(kind) * int(count) if count else c_type(kind)) for kind, member, count in members]
    return type(name, (c.Structure,), {"_fields_": fields})


class Refused(Exception):
    pass


class Library:
    def __init__(self):
        self.raw = c.CDLL(str(LIBRARY))
        self.functions = re.findall(r"NE_API ([\w *]+?)\s+(ne_\w+)\((.*?)\);", HEADER, flags=re.S)
        for result, name, parameters in self.functions:
            kinds = [c_type(one.strip().rsplit(" ", 1)[0]) for one in parameters.split(",") if one != "void"]
            getattr(self.raw, name).restype, getattr(self.raw, name).argtypes = c_type(result), kinds

    def error(self):
        return struct("ne_error").from_address(self.raw.ne_last_error())

    def __call__(self, name, *arguments):
        if status := getattr(self.raw, f"ne_{name}")(*arguments):
            raise Refused(status, self.error().message.decode())

    def get(self, kind, name, *arguments):
        """Calls a function whose last parameter is filled in."""
        result = struct(kind)() if isinstance(kind, str) else kind()
        self(name, *arguments, c.byref(result))
        return result if isinstance(kind, str) else result.value


ne = Library()


class CInterface(InDirectory):
    def load(self, path):
        data = path.read_bytes()
        self.cartridge = ne.get(c.c_void_p, "cartridge_load", data, len(data))
        self.engine = ne.get(c.c_void_p, "engine_create", self.cartridge)
        self.addCleanup(ne, "cartridge_free", self.cartridge)
        self.addCleanup(ne, "engine_free", self.engine)
        self.game = ne.get("ne_cartridge_info", "cartridge_describe", self.cartridge)
        self.lists = [
            [ne.get("ne_value_info", "cartridge_value", self.cartridge, which, i) for i in range(count)]
            for which, count in enumerate(self.game.counts)
        ]

    def index(self, which, name):
        return ne.get(c.c_uint32, "cartridge_find", self.cartridge, which, name.encode())

    def read(self, which):
        values = (c.c_float * len(self.lists[which]))()
        ne("engine_read", self.engine, which, values, len(values))
        return {value.name.decode(): number for value, number in zip(self.lists[which], values, strict=True)}

    def rendered(self, target, *play):
        neuralengine("render", target, *play, "--size", "96x64", "-o", self.work / "frame.png")
        return np.array(Image.open(self.work / "frame.png"))

    def refused(self, status, words, *call):
        with self.assertRaises(Refused):
            ne(*call)
        self.assertEqual(ne.error().status, CONSTANTS[status])
        self.assertIn(words, ne.error().message.decode())

    def test_it_exports_its_header_and_nothing_else(self):
        listing = subprocess.run(["nm", "-D", "--defined-only", LIBRARY], capture_output=True, text=True, check=True)
        self.assertEqual({line.split()[-1] for line in listing.stdout.splitlines()}, {f[1] for f in ne.functions})
        self.assertEqual(ne.raw.ne_interface_version(), CONSTANTS["NE_INTERFACE_VERSION"])

    def test_it_describes_as_info_does(self):
        self.load(cart("flappy"))
        expected, game = info(cart("flappy")), self.game
        self.assertEqual(
            [game.id.decode(), str(game.rules_fingerprint), game.rule_neurons, [game.width, game.height]],
            [expected["id"], expected["fingerprint"], expected["rules"]["neurons"], expected["picture"]["logicalSize"]],
        )
        for value, state in zip(self.lists[STATES], expected["state"], strict=True):
            self.assertEqual(
                [value.name.decode(), value.least, value.most, value.step, value.initial], [*state.values()]
            )
        for i, (value, control) in enumerate(zip(self.lists[CONTROLS], expected["controls"], strict=True)):
            keys = [ne.get(c.c_char_p, "cartridge_key", self.cartridge, i, k).decode() for k in range(value.key_count)]
            self.assertEqual([value.label.decode(), keys], [control["label"], control["keys"]])
            self.assertEqual(value.role, CONSTANTS[f"NE_{control['role'].upper()}"])
        self.assertEqual([value.name.decode() for value in self.lists[READOUTS] if value.is_event], expected["events"])
        self.assertEqual(ne.get(c.c_float, "cartridge_nearest", self.cartridge, CONTROLS, 0, 0.7), 1)

    def test_every_game_plays_and_draws_as_the_command_does(self):
        for name in games("flappy", "isles", "sokoban"):
            with self.subTest(game=name):
                self.load(cart(name))
                held = self.lists[CONTROLS][0].name.decode()
                ne("engine_hold", self.engine, 0, 1)
                ne("engine_step", self.engine, 30)
                play = ["--hold", held, "--ticks", 30]
                self.assertEqual(self.read(STATES), run(cart(name), *play)["state"])
                renderer = ne.get(c.c_void_p, "renderer_create", self.cartridge, 2)
                self.addCleanup(ne, "renderer_free", renderer)
                pixels = np.zeros((64, 100, 4), np.uint8)  # bottom-up, blue first, and with room to spare
                image = struct("ne_image")(pixels.ctypes.data, pixels.size, 96, 64, -400, CONSTANTS["NE_BGRA"])
                ne("renderer_draw", renderer, self.engine, c.byref(image))
                np.testing.assert_array_equal(pixels[::-1, :96, 2::-1], self.rendered(cart(name), *play))
                self.assertFalse(pixels[:, 96:].any())
                self.assertEqual(ne.get(c.c_int32, "renderer_changed", renderer, self.engine), 0)

    def test_events_come_in_order_and_a_loss_is_counted(self):
        self.load(cart("flappy"))
        ne("engine_hold", self.engine, self.index(CONTROLS, "autopilot"), 1)
        for _ in range(150):
            ne("engine_advance", self.engine, 4 / 60)
        events = (struct("ne_event") * 2000)()
        count = ne.get(c.c_size_t, "engine_take_events", self.engine, events, len(events))
        trace = neuralengine("run", cart("flappy"), "--hold", "autopilot", "--ticks", 600, "--trace").splitlines()
        expected = [
            (line["tick"], name) for line in map(json.loads, trace) for name, on in line["readouts"].items() if on
        ]
        self.assertEqual(
            [(one.tick, self.lists[READOUTS][one.readout].name.decode()) for one in events[:count]], expected
        )
        ne("engine_step", self.engine, 50_000)
        self.assertEqual(
            ne.get(c.c_size_t, "engine_take_events", self.engine, events, 2000), CONSTANTS["NE_EVENT_QUEUE"]
        )
        self.assertGreater(ne.get("ne_engine_info", "engine_describe", self.engine).lost_events, 0)

    def test_a_replay_that_ends_wrongly_still_gives_its_last_events(self):
        self.load(cart("flappy"))
        neuralengine("run", cart("flappy"), "--hold", "flap", "--ticks", 1, "--record", self.work / "a.replay")
        body = (self.work / "a.replay").read_bytes()[:-12] + bytes(8)  # with another final hash
        replay = body + zlib.crc32(body).to_bytes(4, "little")
        for call in (("engine_step", self.engine, 1), ("engine_advance", self.engine, 0.1)):
            ne("engine_play", self.engine, replay, len(replay), None)
            self.refused("NE_MISMATCH", "the rules have changed", *call)
            self.assertEqual(ne.get(c.c_size_t, "engine_take_events", self.engine, (struct("ne_event") * 9)(), 9), 1)

    def test_saves_and_replays_go_both_ways(self):
        self.load(cart("flappy"))
        released = ROOT / "tests/data/version_1"
        replay = (released / "flappy.replay").read_bytes()
        ne("engine_step", self.engine, ne.get(c.c_uint64, "engine_play", self.engine, replay, len(replay)) + 50)
        expected = run(cart("flappy"), "--load", released / "flappy.save")["state"]
        self.assertEqual(self.read(STATES), expected)

        save = c.create_string_buffer(self.game.save_size)
        ne("engine_save", self.engine, save, len(save))
        ne("engine_start_recording", self.engine, 100)
        ne("engine_pulse", self.engine, 0, 1)
        ne("engine_step", self.engine, 20)
        ne("engine_step_with", self.engine, (c.c_float * 3)(1, 0, 0), 3)
        address = c.c_void_p()
        size = ne.get(c.c_size_t, "engine_stop_recording", self.engine, c.byref(address))
        (self.work / "a.replay").write_bytes(c.string_at(address, size))
        (self.work / "a.save").write_bytes(save.raw)
        self.assertEqual(run(cart("flappy"), "--replay", self.work / "a.replay")["state"], self.read(STATES))
        self.assertEqual(run(cart("flappy"), "--load", self.work / "a.save")["state"], expected)
        ne("engine_restore", self.engine, save, len(save))
        self.assertEqual(self.read(STATES), expected)

    def test_its_sound_is_the_commands(self):
        self.load(cart("pong"))
        self.assertEqual(ne.get("ne_features", "cartridge_features", self.cartridge).sounds, 4)
        ne("engine_hold", self.engine, self.index(CONTROLS, "autopilot"), 1)
        samples = np.zeros((600, 800, 2), np.int16)
        for tick in samples:
            ne("engine_step", self.engine, 1)
            ne("engine_fill_sound", self.engine, tick.ctypes.data, 800)
        self.assertTrue(samples.any())
        np.testing.assert_array_equal(
            samples.reshape(-1, 2), sound_of(self.work, "pong", "--hold", "autopilot", "--ticks", 600)
        )

    def test_saved_state_goes_from_one_engine_to_the_next(self):
        self.load(cart("flappy"))
        self.assertEqual(ne.get(c.c_int32, "engine_saved_state_changed", self.engine), 0)
        ne("engine_hold", self.engine, self.index(CONTROLS, "autopilot"), 1)
        ne("engine_step", self.engine, 400)
        self.assertEqual(ne.get(c.c_int32, "engine_saved_state_changed", self.engine), 1)
        best, address = self.read(STATES)["best"], c.c_void_p()
        size = ne.get(c.c_size_t, "engine_update_saved_state", self.engine, None, 0, c.byref(address))
        stored = c.string_at(address, size)
        self.load(cart("flappy"))
        ne("engine_load_saved_state", self.engine, stored, size)
        self.assertEqual((self.read(STATES)["best"], self.read(STATES)["score"]), (best, 0))
        self.assertGreater(best, 0)

    def test_neurons_add_up(self):
        self.load(cart("pong"))
        ne("engine_step", self.engine, 77)
        inputs = self.game.counts[STATES] + self.game.counts[CONTROLS]
        values = (c.c_double * (inputs + self.game.rule_neurons))()
        ne("engine_activations", self.engine, values, len(values))
        for i in range(self.game.rule_neurons):
            neuron = ne.get("ne_neuron_info", "cartridge_neuron", self.cartridge, i)
            weights = (struct("ne_weight") * neuron.weight_count).from_address(neuron.weights)
            self.assertEqual(
                values[inputs + i], max(0, neuron.bias + sum(w.coefficient * values[w.source] for w in weights))
            )
        self.assertTrue(any(values[inputs:]))

    def test_worlds(self):
        self.load(cart("flappy"))
        worlds = ne.get(c.c_void_p, "worlds_create", self.cartridge, 100, 2)
        self.addCleanup(ne, "worlds_free", worlds)

        def column(which, name):
            address = ne.get(c.c_void_p, "worlds_column", worlds, which, self.index(which, name))
            return np.ctypeslib.as_array((c.c_float * 100).from_address(address))

        column(CONTROLS, "autopilot")[1::2] = 1
        ne("worlds_step", worlds, 400)
        frames = np.zeros((3, 64, 96, 3), np.uint8)  # one more than there are worlds left
        image = struct("ne_image")(frames.ctypes.data, frames.size, 96, 64, 0, CONSTANTS["NE_RGB"])
        ne("worlds_draw", worlds, 98, c.byref(image))
        for i, play in enumerate((["--ticks", 400], ["--ticks", 400, "--hold", "autopilot"])):
            self.assertEqual(column(STATES, "score")[98 + i], run(cart("flappy"), *play)["state"]["score"])
            np.testing.assert_array_equal(frames[i], self.rendered(cart("flappy"), *play))
        ne("worlds_reset", worlds, bytes([0, 1] + [0] * 98), 100)
        self.assertEqual(list(column(STATES, "score")[1:4:2]), [0, 4])
        column(CONTROLS, "flap")[42] = np.nan
        self.refused("NE_BAD_VALUE", "world 42", "worlds_step", worlds, 1)
        self.assertEqual(ne.error().world, 42)

    def test_mistakes_are_named(self):
        self.load(cart("flappy"))
        data, out = cart("flappy").read_bytes(), c.byref(c.c_void_p())
        self.refused("NE_CORRUPT", "cut short", "cartridge_load", data, 99, out)
        self.refused("NE_UNKNOWN_NAME", 'known: "flap"', "cartridge_find", self.cartridge, CONTROLS, b"jump", out)
        self.refused("NE_BAD_VALUE", '"flap" cannot be 2', "engine_hold", self.engine, 0, 2)
        self.refused("NE_BAD_CALL", "there is no control 3", "engine_hold", self.engine, 3, 1)
        self.refused("NE_BAD_CALL", "is an ne_cartridge, not an ne_engine", "engine_step", self.cartridge, 1)
        self.refused("NE_OVER_LIMIT", "worlds of this game", "worlds_create", self.cartridge, 2**60, 1, out)
        self.refused("NE_BAD_VALUE", "cannot be -1", "engine_advance", self.engine, -1)
        ne("engine_start_recording", self.engine, 9)
        self.refused("NE_BAD_CALL", "under way", "engine_start_recording", self.engine, 9)
        freed = ne.get(c.c_void_p, "engine_create", self.cartridge)
        ne("engine_free", freed)
        self.refused("NE_BAD_CALL", "has been freed", "engine_step", freed, 1)
        for result, name, _ in ne.functions:
            if result == "ne_status" and not name.endswith("_free"):
                zeros = [kind() for kind in getattr(ne.raw, name).argtypes]
                self.refused("NE_BAD_CALL", "null", name.removeprefix("ne_"), *zeros)

    def test_the_python_in_the_manual(self):
        program = re.search(r"```python\n(.*?)```", (ROOT / "docs/c-interface.md").read_text(), flags=re.S)[1]
        done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
        self.assertEqual(
            float(done.stdout), run(cart("flappy"), "--hold", "autopilot", "--ticks", 600)["state"]["score"]
        )

    def test_running_out_of_memory_is_an_error(self):
        program = f"""
import resource
from test_c import c, ne
data = open({str(cart("flappy"))!r}, "rb").read()
cartridge = ne.get(c.c_void_p, "cartridge_load", data, len(data))
resource.setrlimit(resource.RLIMIT_AS, (2**32, 2**32))
print(ne.raw.ne_worlds_create(cartridge, 10**8, 1, c.byref(c.c_void_p())), ne.error().message.decode())
"""
        done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
        self.assertEqual(done.stdout, f"{CONSTANTS['NE_OUT_OF_MEMORY']} out of memory, or of threads\n")
