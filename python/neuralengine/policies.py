"""Puts a trained policy into a game, and measures what rounding did to it."""

import os
from dataclasses import dataclass

import numpy as np

from . import _core
from .activations import Network
from .envs import make_vec
from .errors import InvalidError, whole
from .game import Game, Target, load


@dataclass(frozen=True)
class PolicyReport:
    """How often the pilot's choice was not the floating-point policy's, in the states that its own play reached."""

    steps: int
    differences: int
    neurons: int  # that the rules gained

    @property
    def disagreement(self) -> float:
        return self.differences / self.steps

    def __str__(self) -> str:
        return (
            f"The pilot differs from the float policy in {self.differences:,} of {self.steps:,} steps "
            f"({self.disagreement:.3%}), and takes {self.neurons:,} neurons."
        )


def with_policy(
    game: Target, policy: str | os.PathLike[str], *, frame_skip: int = 1, scaled: bool = True, bits: int = 12
) -> tuple[Game, PolicyReport]:
    """The game, with an ONNX or JSON network compiled into its rules as the pilot, in fixed point.

    The policy takes the state observation of this game's task, and gives a score for each action. `frame_skip` and
    `scaled` must be as it was trained. More `bits`, up to 16, take more neurons and differ less often.
    """
    if not isinstance(policy, str | os.PathLike):
        raise InvalidError("the policy is the path of an ONNX file, such as neuralengine.sb3.save_onnx writes")
    plain, trained = load(game), _core.Network.open(policy)
    cartridge, rounded, scores = _core.with_policy(
        plain._cartridge, trained, scaled, whole("frame_skip", frame_skip), whole("bits", bits, 4, 16)
    )
    worlds, steps, differences = 128, 400, 0
    envs = make_vec(plain, worlds, frame_skip=frame_skip, scaled=False)
    middle, factor = np.array(plain._prepared.scales(scaled), np.float32).T
    in_fixed_point, in_floating_point = Network(rounded), Network(trained)
    order = [plain.task.observation.index(value.name) for value in in_fixed_point.inputs]
    seen, _ = envs.reset(seed=0)
    for _ in range(steps):
        chosen = in_fixed_point.run(seen[:, order], keep=[]).outputs[:, 0].astype(np.int64)
        given = in_floating_point.run((seen - middle) * factor, keep=[]).outputs[:, scores]
        wanted = given.argmax(1) if len(scores) == len(plain.task.actions) else given[:, 0] > 0
        differences += int(np.count_nonzero(chosen != wanted))
        seen = envs.step(chosen)[0]
    piloted = Game(cartridge)
    return piloted, PolicyReport(worlds * steps, differences, len(piloted.rules.neurons) - len(plain.rules.neurons))
