"""Lucid worlds' models. The director is real. The others are tiny ones of their classes, with random weights."""

import csv
import importlib
import json
import sys
import tempfile
import unittest
from pathlib import Path

import diffusers
import numpy as np
import torch
import transformers
from command import ROOT
from lucid_command import lucid, rendered
from package import ne
from PIL import Image

depths, directing, painting = (
    importlib.import_module(f"{ne.__name__}.lucid.{name}") for name in ("depth", "director", "painter")
)


def save_tiny_painter(folder):
    """A StableDiffusionXLPipeline, as the default is."""
    letters = [letter + end for end in ("", "</w>") for letter in "abcdefghijklmnopqrstuvwxyz"]
    vocabulary = {token: number for number, token in enumerate(["<|startoftext|>", "<|endoftext|>", *letters])}
    tokenizer = transformers.CLIPTokenizer(vocab=vocabulary, merges=[], model_max_length=77)
    text = transformers.CLIPTextConfig(
        vocab_size=len(vocabulary), hidden_size=16, intermediate_size=16, projection_dim=16, num_hidden_layers=2,
        num_attention_heads=2, bos_token_id=0, eos_token_id=1, pad_token_id=1,
    )  # fmt: skip
    unet = diffusers.UNet2DConditionModel(
        sample_size=16, block_out_channels=(8, 16), layers_per_block=1, norm_num_groups=4, attention_head_dim=2,
        down_block_types=("DownBlock2D", "CrossAttnDownBlock2D"), up_block_types=("CrossAttnUpBlock2D", "UpBlock2D"),
        cross_attention_dim=32, addition_embed_type="text_time", addition_time_embed_dim=4,
        projection_class_embeddings_input_dim=6 * 4 + 16,
    )  # fmt: skip
    vae = diffusers.AutoencoderKL(
        block_out_channels=(8, 8), norm_num_groups=4, down_block_types=["DownEncoderBlock2D"] * 2,
        up_block_types=["UpDecoderBlock2D"] * 2,
    )  # fmt: skip
    encoders = transformers.CLIPTextModel(text), transformers.CLIPTextModelWithProjection(text)
    scheduler = diffusers.EulerDiscreteScheduler(steps_offset=1, timestep_spacing="leading")
    diffusers.StableDiffusionXLPipeline(vae, *encoders, tokenizer, tokenizer, unet, scheduler).save_pretrained(folder)


def save_tiny_depth_model(folder, kind):
    """A DepthAnythingForDepthEstimation, as the default is."""
    backbone = transformers.Dinov2Config(
        hidden_size=8, num_hidden_layers=4, num_attention_heads=2, image_size=56, out_indices=[1, 2, 3, 4],
        reshape_hidden_states=False,
    )  # fmt: skip
    config = transformers.DepthAnythingConfig(
        backbone_config=backbone, reassemble_hidden_size=8, neck_hidden_sizes=[4, 4, 4, 4], fusion_hidden_size=4,
        head_hidden_size=4, initializer_range=0.3, depth_estimation_type=kind, max_depth=80 if kind == "metric" else 1,
    )  # fmt: skip
    model = transformers.DepthAnythingForDepthEstimation(config)
    model.head.conv3.weight.data.abs_()  # or its last ReLU could give nothing but 0
    model.save_pretrained(folder)
    size = {"height": 56, "width": 56}
    transformers.DPTImageProcessor(size=size, keep_aspect_ratio=True, ensure_multiple_of=14).save_pretrained(folder)


class TinyModels(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.work = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        torch.manual_seed(0)
        save_tiny_painter(cls.work / "painter")
        for kind in ("relative", "metric"):
            save_tiny_depth_model(cls.work / kind, kind)

    def test_painting_follows_the_prompt_the_seed_the_start_and_the_mask(self):
        painter, size, steps = painting.Painter(str(self.work / "painter")), (90, 50), []
        first = painter.paint("a hill", size, on_step=lambda *step: steps.append(step))
        self.assertEqual((first.size, steps[0], steps[-1]), (size, (1, 25), (25, 25)))
        self.assertEqual(painter.paint("a hill", size), first)
        self.assertNotEqual(painter.paint("the sea", size), first)
        self.assertNotEqual(painter.paint("a hill", size, seed=1), first)
        red, blue = (Image.new("RGB", size, color) for color in ("red", "blue"))
        self.assertNotEqual(*(painter.paint("a hill", size, start=start, strength=0.3) for start in (red, blue)))
        mask = Image.new("RGB", size)
        mask.paste("white", (10, 10, 40, 30))
        changed = (np.asarray(painter.paint("a hill", size, start=red, mask=mask)) != np.asarray(red)).any(-1)
        np.testing.assert_array_equal(changed, np.asarray(mask)[..., 0] > 0)

    def test_only_a_relative_models_depth_is_inverted(self):
        found = depths.depths_of_nearness(np.linspace(5, 9, 101, dtype="f4"))
        np.testing.assert_allclose(found[[1, 50, 99]], [30, 60 / 31, 1], rtol=1e-4)
        picture = Image.effect_noise((70, 40), 60).convert("RGB")
        relative, metric = (
            depths.DepthModel(str(self.work / kind)).depth_of(picture) for kind in ("relative", "metric")
        )
        self.assertEqual((relative.shape, metric.shape), ((40, 70), (40, 70)))
        self.assertAlmostEqual(relative.max(), 30)
        self.assertGreater(np.median(metric), 35)

    def test_the_program_makes_and_changes_a_world_with_all_three(self):
        depth = ["--python", sys.executable, "--depth-model", self.work / "relative"]
        models = ["--models", "--image-model", self.work / "painter", *depth]
        first, second = self.work / "first.lucid", self.work / "second.lucid"
        self.assertIn("Painting: step 25 of 25", lucid("ask", "a misty valley", *models, "-o", first))
        before = rendered(first)
        self.assertIn("says transform", lucid("ask", "make it snow", "--world", first, *models, "-o", second))
        self.assertFalse(np.array_equal(rendered(second), before))
        lucid("ask", "a boat", "--world", first, "--at", "640,360", "--radius", 200, *models, "-o", second)
        rows, columns = np.nonzero((rendered(second) != before).any(-1))
        self.assertTrue(100 < np.hypot(columns - 640, rows - 360).max() < 200)
        lucid("lift", first.with_suffix(".png"), *depth, "-o", second)
        said = lucid("lift", first.with_suffix(".png"), *depth[:3], self.work / "painter", "-o", second, status=1)
        self.assertIn("the depth step failed", said)


class RealDirector(unittest.TestCase):
    def test_its_choices_and_prompts(self):
        """The requests are model-written, and were written once the classifier was settled."""
        director = directing.Director(directing.Director.DEFAULT)
        with (ROOT / "tests/data/director.tsv").open() as file:
            requests = list(csv.DictReader(file, delimiter="\t"))
        wrong = [row for row in requests if director.choose(row["request"]) != row["change"]]
        print(f"{len(requests) - len(wrong)} of {len(requests)} are right. The rest: {json.dumps(wrong)}")
        self.assertLess(len(wrong), 0.15 * len(requests))
        prompt = director.prompt("make it foggy", "transform", "a fishing village")
        self.assertTrue("fog" in prompt and "village" in prompt, prompt)
