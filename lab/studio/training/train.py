"""Trains the studio's adapter. Run it again after any interruption, and it goes on from its last checkpoint."""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import eight_bit
import torch
from curriculum import Curriculum
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import load_file, save_file
from transformers import AttentionInterface, AutoModelForCausalLM, AutoTokenizer

from examples import Example

BASE = "HuggingFaceTB/SmolLM2-360M-Instruct"
RANK = 12
ADAPTED_LAYERS = range(12, 32)  # Nothing flows back through the first twelve, which saves a fifth of the time.
PROJECTIONS = ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"]
# The adapter adds B A to a weight. With B faster than A (LoRA+), it learns several times sooner.
RATES = {"lora_A": 5e-4, "lora_B": 4e-3}
RESTART_RATE = 0.5  # The share of those rates for an adapter that is trained already.
STEP_TOKENS = 360
WORKERS = 2  # Two threads do more with half of the examples each than by sharing every small operation.
CHECKPOINT_STEPS = 50


@dataclass
class Batch:
    """Examples end to end. Each counts its positions from 0, and attends only to itself."""

    tokens: list[int] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    asked_at: list[int] = field(default_factory=list)
    targets: list[int] = field(default_factory=list)
    topics: list[str] = field(default_factory=list)
    answer_lengths: list[int] = field(default_factory=list)

    def add(self, topic: str, prompt: list[int], answer: list[int]) -> None:
        read = prompt + answer[:-1]
        self.tokens += read
        self.lengths.append(len(read))
        self.asked_at += range(len(self.tokens) - len(answer), len(self.tokens))
        self.targets += answer
        self.topics.append(topic)
        self.answer_lengths.append(len(answer))


def draw_batches(draw: Callable[[], tuple[str, Example]], tokenizer: Any) -> list[Batch]:
    """The examples of one step, shared evenly between the workers."""
    drawn: list[tuple[str, list[int], list[int]]] = []
    while sum(len(prompt + answer) for _, prompt, answer in drawn) < STEP_TOKENS:
        topic, example = draw()
        # As llama_writer.cpp puts them to the model.
        prompt = tokenizer.encode(f"<|im_start|> {example.request}\n")
        answer = tokenizer.encode(" " + "\n ".join(example.answer.shorthand) + "<|im_end|>")
        drawn.append((topic, prompt, answer))
    batches = [Batch() for _ in range(WORKERS)]
    for topic, prompt, answer in sorted(drawn, key=lambda example: -len(example[1] + example[2])):
        min(batches, key=lambda batch: len(batch.tokens)).add(topic, prompt, answer)
    return batches


def attend_within_examples(
    _layer: Any, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, _mask: Any, lengths: list[int], **_: Any
) -> tuple[torch.Tensor, None]:
    examples = zip(*(part.split(lengths, dim=2) for part in (query, key, value)), strict=True)
    attend = torch.nn.functional.scaled_dot_product_attention
    return torch.cat(
        [attend(*example, is_causal=True, enable_gqa=True).transpose(1, 2) for example in examples], 1
    ), None


def load_model(base: str, config: LoraConfig, device: str) -> Any:
    AttentionInterface.register("within_examples", attend_within_examples)
    model = AutoModelForCausalLM.from_pretrained(base, dtype=torch.float32, attn_implementation="within_examples")
    model = get_peft_model(model, config).to(device)
    for layer in model.modules():
        if device == "cpu" and isinstance(layer, torch.nn.Linear) and not layer.weight.requires_grad:
            eight_bit.speed_up(layer)
    return model


def learn_from(model: Any, batch: Batch) -> list[float]:
    """Adds to the adapter's gradients, and returns the loss of each answer."""

    def tensor(values: list[int]) -> torch.Tensor:
        return torch.tensor(values, device=model.device)

    logits = model(
        input_ids=tensor(batch.tokens)[None],
        position_ids=tensor([at for length in batch.lengths for at in range(length)])[None],
        lengths=batch.lengths,
        logits_to_keep=tensor(batch.asked_at),
        use_cache=False,
    ).logits[0]
    losses = torch.nn.functional.cross_entropy(logits, tensor(batch.targets), reduction="none")
    losses.sum().backward()
    return [float(answer.sum()) for answer in losses.detach().split(batch.answer_lengths)]


def share_of_rate(step: int, steps: int) -> float:
    """A short rise, and then a straight fall to nothing."""
    return min((step + 1) / 10, 1 - step / steps)


def is_for_sketches(step: int, steps: int) -> bool:
    """Their large losses would drown any others in a step. The last quarter is left to settle what must be exact."""
    return step % 6 == 5 and step < steps * 0.75


def save(folder: Path, model: Any, optimiser: torch.optim.Optimizer, curriculum: Curriculum, step: int) -> None:
    weights = get_peft_model_state_dict(model, save_embedding_layers=False)
    state = {
        "step": step,
        "weights": weights,
        "optimiser": optimiser.state_dict(),
        "losses": curriculum.losses,
        "random": curriculum.source.getstate(),
    }
    torch.save(state, folder / "checkpoint.new")
    (folder / "checkpoint.new").replace(folder / "checkpoint.pt")
    save_file({name: weight.half().cpu() for name, weight in weights.items()}, folder / "adapter_model.safetensors")


def resume(folder: Path, model: Any, optimiser: torch.optim.Optimizer, curriculum: Curriculum) -> int:
    """The number of steps that have been taken."""
    if not (folder / "checkpoint.pt").exists():
        return 0
    state = torch.load(folder / "checkpoint.pt", map_location="cpu")
    set_peft_model_state_dict(model, state["weights"])
    optimiser.load_state_dict(state["optimiser"])
    curriculum.losses |= {topic: loss for topic, loss in state["losses"].items() if topic in curriculum.topics}
    curriculum.source.setstate(state["random"])
    return int(state["step"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the checkpoint and the adapter go")
    parser.add_argument("--steps", type=int, default=2200, help="how many in all (default: %(default)s)")
    parser.add_argument("--start", type=Path, help="the folder of an adapter to start from, in place of a blank one")
    parser.add_argument("--base", default=BASE, help="the base model's name or folder (default: %(default)s)")
    parser.add_argument("--device", default="cpu", help="PyTorch's name for it (default: %(default)s)")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    torch.manual_seed(0)
    torch.set_num_threads(max(torch.get_num_threads() // WORKERS, 1))
    tokenizer = AutoTokenizer.from_pretrained(options.base)
    config = LoraConfig(r=RANK, lora_alpha=RANK, target_modules=PROJECTIONS, layers_to_transform=list(ADAPTED_LAYERS))
    model = load_model(options.base, config, options.device)
    config.save_pretrained(options.folder)
    if options.start:
        set_peft_model_state_dict(model, load_file(options.start / "adapter_model.safetensors"))

    groups = [{"params": [p for name, p in model.named_parameters() if factor in name]} for factor in RATES]
    optimiser = torch.optim.Adam(groups, betas=(0.85, 0.97), fused=True)
    curriculum = Curriculum(seed=1)
    workers = ThreadPoolExecutor(WORKERS)
    started, tokens, losses = time.monotonic(), 0, []
    for step in range(resume(options.folder, model, optimiser, curriculum), options.steps):
        is_sketch = is_for_sketches(step, options.steps)
        batches = draw_batches(curriculum.draw_sketch if is_sketch else curriculum.draw, tokenizer)
        for batch, answer_losses in zip(batches, workers.map(partial(learn_from, model), batches), strict=True):
            tokens += len(batch.tokens)
            if not is_sketch:
                for topic, loss in zip(batch.topics, answer_losses, strict=True):
                    curriculum.record(topic, loss)
                losses += answer_losses
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        for group, rate in zip(optimiser.param_groups, RATES.values(), strict=True):
            group["lr"] = rate * share_of_rate(step, options.steps) * (RESTART_RATE if options.start else 1)
        optimiser.step()
        optimiser.zero_grad()
        if (step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == options.steps:
            save(options.folder, model, optimiser, curriculum, step + 1)
            speed = tokens / (time.monotonic() - started)
            print(
                f"step {step + 1}: {sum(losses) / len(losses):.3f} nats an answer, {speed:.0f} tokens a second",
                flush=True,
            )
            started, tokens, losses = time.monotonic(), 0, []


if __name__ == "__main__":
    main()
