"""Lucid worlds' files and pictures, against plyfile, Pillow, a renderer in NumPy and a real stereo pair."""

import json
from pathlib import Path

import numpy as np
import splats
from command import InDirectory
from lucid_command import WORLDS, lucid, rendered, stand_in_models
from PIL import Image, ImageOps
from plyfile import PlyData
from stereo import decibels

LENS = ["--size", "80x60", "--focal", 70]


class Files(InDirectory):
    def test_harmonics_of_each_degree_draw_as_the_paper_says_and_are_written_back(self):
        for degree in range(4):
            theirs = splats.write_ply(self.work / "theirs.ply", splats.random_vertices(degree, 400, degree))
            wanted = splats.draw(theirs, 80, 60, 70, (-0.5, 0.25, 0.5))
            self.assertGreater(wanted.std(), 30)
            self.assertEqual(splats.share_within(1, rendered(theirs, *LENS, "--eye", "-0.5,0.25,0.5"), wanted), 1)
            lucid("convert", theirs, "-o", self.work / "ours.ply")
            ours = splats.draw(self.work / "ours.ply", 80, 60, 70, (-0.5, 0.25, 0.5))
            self.assertEqual(splats.share_within(1, ours, wanted), 1)

    def test_text_big_endian_and_doubles_in_any_order_are_the_same(self):
        vertices = splats.random_vertices(5, 100, 1)
        wanted = rendered(splats.write_ply(self.work / "plain.ply", vertices), *LENS)
        names = vertices.dtype.names[::-1]
        doubles = np.rec.fromarrays([vertices[name].astype(float) for name in names], names=names)
        text = splats.write_ply(self.work / "text.ply", vertices, text=True, comments=["end_header, nearly"])
        (self.work / "typed.ply").write_bytes(b"\xef\xbb\xbf" + text.read_bytes().replace(b"\n", b" \r\n\r\n"))
        big = splats.write_ply(self.work / "big.ply", doubles, byte_order=">")
        for path in text, self.work / "typed.ply", big:
            np.testing.assert_array_equal(rendered(path, *LENS), wanted)

    def test_a_file_laid_out_as_sharps_gives_its_camera_and_colours(self):
        vertices = splats.random_vertices(6, 200, 0)
        vertices["opacity"][:2] = np.inf, -np.inf
        extras = {
            "extrinsic": np.eye(4, dtype="f4").ravel(),
            "intrinsic": np.array([50, 0, 32, 0, 50, 24, 0, 0, 1], "f4"),
            "image_size": np.array([64, 48], "u4"),
            "frame": np.array([1, 200], "i4"),
            "disparity": np.array([0.1, 0.9], "f4"),
            "color_space": np.array([0], "u1"),
            "version": np.array([1, 5, 0], "u1"),
        }
        path = splats.write_ply(self.work / "sharp.ply", vertices, extras)
        wanted = splats.draw(path, 64, 48, 50)
        self.assertEqual(splats.share_within(1, rendered(path), wanted), 1)
        for name in ("f_dc_0", "f_dc_1", "f_dc_2"):
            color = 0.5 + 0.28209479 * vertices[name]
            linear = np.where(color <= 0.04045, color / 12.92, np.abs((color + 0.055) / 1.055) ** 2.4)
            vertices[name] = (linear - 0.5) / 0.28209479
        splats.write_ply(path, vertices, extras | {"color_space": np.array([1], "u1")})
        self.assertEqual(splats.share_within(1, rendered(path), wanted), 1)


class Lifting(InDirectory):
    def lifted(self, picture, depth):
        lucid("lift", self.work / picture, "--depth", self.work / depth, "-o", self.work / "out.ply")
        return (self.work / "out.ply").read_bytes()

    def test_the_stereo_pair(self):
        for name in ("pair.ply", "pair.lucid"):
            own, other = decibels(self.work, name)
            self.assertGreater(own, 30)
            self.assertGreater(other, 23.5)
        self.assertLess((self.work / "pair.lucid").stat().st_size, 3_400_000)
        vertices = PlyData.read(self.work / "pair.ply")["vertex"].data
        self.assertEqual(len(vertices), 130_000)
        self.assertTrue(np.isfinite(vertices.view("f4")).all())

    def test_a_photograph_is_turned_as_a_viewer_shows_it(self):
        stored = Image.fromarray(np.random.default_rng(0).integers(0, 256, (4, 6, 3), "u1")).resize((48, 32))
        for orientation in range(1, 9):
            exif = Image.Exif()
            exif.endian = "<>"[orientation % 2]
            exif[0x112] = orientation
            stored.save(self.work / "photo.JPG", exif=exif, quality=98, subsampling=0)
            upright = np.asarray(ImageOps.exif_transpose(Image.open(self.work / "photo.JPG")))
            np.save(self.work / "flat.npy", np.ones(upright.shape[:2], "f4"))
            self.lifted("photo.JPG", "flat.npy")
            self.assertLess(np.abs(rendered(self.work / "out.ply") - upright).mean(), 4)

    def test_depth_as_people_save_it(self):
        depth = np.random.default_rng(1).integers(0, 3, (20, 30)) * 900
        Image.new("RGBA", (30, 20), "teal").save(self.work / "p.png")
        np.save(self.work / "d.npy", depth.astype("f4"))
        wanted = self.lifted("p.png", "d.npy")
        types = [depth.astype(name) for name in ("u2", "f2", ">f8")]
        layouts = [np.asfortranarray(depth), depth[None, None], depth[..., None]]
        for other in np.where(depth > 0, depth, np.nan), *types, *layouts:
            np.save(self.work / "d.npy", other)
            self.assertEqual(self.lifted("p.png", "d.npy"), wanted)
        Image.fromarray(depth.astype("u2")).save(self.work / "d.png")
        self.assertEqual(self.lifted("p.png", "d.png"), wanted)

    def test_refusals(self):
        noise = np.random.default_rng(2).integers(0, 256, (40, 60, 3), "u1")
        for name in ("p.png", "p.jpg"):
            Image.fromarray(noise).save(self.work / name)
            (self.work / f"cut-{name}").write_bytes((self.work / name).read_bytes()[:-500])
        np.save(self.work / "d.npy", np.ones((40, 60), "f4"))
        np.save(self.work / "small.npy", np.ones((20, 30), "f4"))
        np.save(self.work / "colours.npy", noise)
        (self.work / "cut.npy").write_bytes((self.work / "d.npy").read_bytes()[:-4])
        for picture, depth, words in [
            ("p.png", "small.npy", "the picture is 60x40, but the depth is 30x20"),
            ("p.png", "cut.npy", "cut.npy: it is cut short"),
            ("p.png", "colours.npy", "its shape is [40, 60, 3]"),
            ("p.png", "p.jpg", "this is neither"),
            ("p.png", "p.png", "not 16-bit grey"),
            ("cut-p.png", "d.npy", "cut short"),
            ("cut-p.jpg", "d.npy", "cut short"),
        ]:
            said = lucid("lift", self.work / picture, "--depth", self.work / depth, "-o", self.work / "x.ply", status=1)
            self.assertIn(words, said)
        lift = ["lift", self.work / "p.png", "--depth", self.work / "d.npy", "-o", self.work / "x.ply"]
        self.assertIn("millimetres has 10", lucid(*lift, "--focal", 6, status=1))
        self.assertFalse((self.work / "x.ply").exists())

    def test_a_view_replaces_a_view_but_not_the_photograph(self):
        photograph, view = self.work / "p.png", self.work / "view.png"
        Image.new("RGB", (30, 20), "teal").save(photograph)
        original = photograph.read_bytes()
        self.assertIn("not replaced", lucid("render", WORLDS / "keep.lucid", "-o", photograph, status=1))
        self.assertEqual(photograph.read_bytes(), original)
        for width in (8, 16):
            lucid("render", WORLDS / "keep.lucid", "--size", f"{width}x8", "-o", view)
            with Image.open(view) as image:
                self.assertEqual((image.width, image.info), (width, {"Software": "lucid"}))
                image.verify()


class Models(InDirectory):
    """With a stand-in for the models' program. full_lucid.py runs the real one."""

    def ask(self, *options, status=0):
        return lucid("ask", *options, *stand_in_models(self.work), status=status)

    def test_each_kind_of_change(self):
        first, second = self.work / "first.lucid", self.work / "second.lucid"
        self.assertIn("Painting", self.ask("green", "-o", first))
        before = rendered(first)
        self.ask("red", "--world", first, "--at", "400,500", "--radius", 150, "-o", second)
        after = rendered(second)
        rows, columns = np.nonzero((after != before).any(-1))
        self.assertLess(np.hypot(columns - 400, rows - 500).max(), 150)
        self.assertGreater(after[420:580, 350:450, 0].min(), 240)
        self.ask("blue", "--world", first, "-o", second)
        self.assertGreater(rendered(second)[..., 2].min(), 240)
        self.ask("--as", "onward", "--world", first, "-o", second)
        jobs = [json.loads(line) for line in (self.work / "jobs").read_text().splitlines()]
        painted = [(job["prompt"], "start" in job, "mask" in job) for job in jobs if job["job"] == "paint"]
        self.assertEqual(
            painted, [("green", False, False), ("red", True, True), ("blue", True, False), ("green", True, False)]
        )
        self.assertFalse(Path(jobs[-1]["result"]).parent.exists())

    def test_a_failure_or_a_crash_writes_nothing(self):
        self.assertIn("no such colour", self.ask("a fault", "-o", self.work / "x.lucid", status=1))
        self.assertIn("ended early", self.ask("a crash", "-o", self.work / "x.lucid", status=1))
        self.assertFalse((self.work / "x.lucid").exists())
