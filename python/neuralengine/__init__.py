"""Games as proved-exact ReLU networks, as environments for NumPy, JAX and CUDA.

The modules `neuralengine.jax`, `neuralengine.ray` and `neuralengine.sb3` each need that library too.
"""

from ._core import Input
from .activations import Activations, Network
from .envs import Env, VectorEnv, make, make_vec, register_games
from .errors import Error, FileError, InvalidError, UnsupportedError
from .game import Game, Task, games, load
from .policies import PolicyReport, with_policy
from .questions import Check, NetworkCheck, Play, Progress, Proof, Solution, check, prove, solve
from .rollouts import Rollout, read_rollout, rollout, write_rollout
from .signals import Signal, Tick, clip, maximum, minimum, where
from .worlds import Worlds

__all__ = [
    "Activations",
    "Check",
    "Env",
    "Error",
    "FileError",
    "Game",
    "Input",
    "InvalidError",
    "Network",
    "NetworkCheck",
    "Play",
    "PolicyReport",
    "Progress",
    "Proof",
    "Rollout",
    "Signal",
    "Solution",
    "Task",
    "Tick",
    "UnsupportedError",
    "VectorEnv",
    "Worlds",
    "check",
    "clip",
    "games",
    "load",
    "make",
    "make_vec",
    "maximum",
    "minimum",
    "prove",
    "read_rollout",
    "rollout",
    "solve",
    "where",
    "with_policy",
    "write_rollout",
]

register_games()
