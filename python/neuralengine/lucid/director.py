"""A small language model that decides what kind of change a request asks for, and writes the picture's prompt.

Asked outright, so small a model names the right kind only half of the time. But its hidden state shows the kind
plainly, so a linear classifier reads it from there. That is fitted to the examples when it is first needed.
"""

import tomllib
from functools import cached_property
from importlib.resources import files

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from .loading import best_device, precision_on

EXAMPLES = tomllib.loads((files(__package__) / "examples.toml").read_text("utf-8"))
CHANGES: list[str] = list(EXAMPLES["requests"])
FRAME = 'To change the picture, say "{}". That will'
LAYER_SHARE = 0.625  # of the way through the model. Later layers are busy with the next word.
RIDGE = 0.3
TASK = (
    "A player is looking at a scene, and makes a request. "
    "Write a short caption for the picture that the player should see next. Keep the words of the request."
)
LONGEST_PROMPT = 64  # in tokens. An image model reads about 75.


class Classifier:
    """Ridge regression on standardised features."""

    def __init__(self, features: torch.Tensor, classes: torch.Tensor) -> None:
        self.mean, self.spread = features.mean(0), features.std(0) * features.shape[1] ** 0.5 + 1e-6
        known = (features - self.mean) / self.spread
        targets = torch.nn.functional.one_hot(classes).float()
        self.weights = known.T @ torch.linalg.solve(known @ known.T + RIDGE * torch.eye(len(known)), targets)

    def __call__(self, features: torch.Tensor) -> int:
        return int(((features - self.mean) / self.spread @ self.weights).argmax())


class Director:
    DEFAULT = "HuggingFaceTB/SmolLM2-360M-Instruct"

    def __init__(self, name: str) -> None:
        device = best_device()
        self.tokenizer = AutoTokenizer.from_pretrained(name)
        self.model = AutoModelForCausalLM.from_pretrained(name, dtype=precision_on(device)).to(device)

    def _features(self, requests: list[str]) -> torch.Tensor:
        """Of each, the hidden state of its last token, and the mean of all but the first, which is always huge."""
        texts = [FRAME.format(request.lower()) for request in requests]
        batch = self.tokenizer(texts, return_tensors="pt", padding=True, padding_side="right").to(self.model.device)
        with torch.no_grad():
            layers = self.model.base_model(**batch, output_hidden_states=True).hidden_states
        states = layers[round(LAYER_SHARE * (len(layers) - 1))].float().cpu()
        own = [state[1:length] for state, length in zip(states, batch["attention_mask"].sum(1).tolist(), strict=True)]
        return torch.stack([torch.cat([state.mean(0), state[-1]]) for state in own])

    @cached_property
    def _classifier(self) -> Classifier:
        known = [(text, number) for number, change in enumerate(CHANGES) for text in EXAMPLES["requests"][change]]
        return Classifier(self._features([text for text, _ in known]), torch.tensor([number for _, number in known]))

    def choose(self, request: str) -> str:
        """One of new, transform, edit and onward."""
        return CHANGES[self._classifier(self._features([request])[0])]

    def prompt(self, request: str, change: str, scene: str = "") -> str:
        """What the next picture shows. `scene` describes the present one."""

        def question(place: str, asked: str) -> dict[str, str]:
            setting = "" if change == "new" else f"Scene: {place or 'a place'}\n"
            return {"role": "user", "content": f"{setting}Request: {asked}"}

        chat = [{"role": "system", "content": TASK}]
        for place, asked, answer in EXAMPLES["prompts"][change]:
            chat += [question(place, asked), {"role": "assistant", "content": answer}]
        chat.append(question(scene, request))
        asking = self.tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
        written = self.model.generate(**asking.to(self.model.device), max_new_tokens=LONGEST_PROMPT, do_sample=False)
        caption: str = self.tokenizer.decode(written[0, asking["input_ids"].shape[1] :], skip_special_tokens=True)
        return caption.strip().partition("\n")[0] or request
