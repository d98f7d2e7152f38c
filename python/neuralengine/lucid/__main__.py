"""Does jobs for the program `lucid`. Each is a line of JSON, and gets lines of progress, then a result or an error."""

import json
import os
import sys
from collections.abc import Callable
from typing import Any, TextIO

import numpy as np

Message = dict[str, Any]


class Worker:
    """It imports each library only for a job that needs it, so that a missing one is that job's error."""

    def __init__(self, replies: TextIO) -> None:
        self.replies = replies
        self.models: dict[tuple[Any, str], Any] = {}

    def send(self, message: Message) -> None:
        print(json.dumps(message), file=self.replies, flush=True)

    def model(self, kind: Any, job: Message) -> Any:
        name = job["model"] or kind.DEFAULT
        if (kind, name) not in self.models:
            self.send({"progress": f"Loading {name}" + ("" if os.path.isdir(name) else ", which is downloaded once")})
            self.models[kind, name] = kind(name)
        return self.models[kind, name]

    def direct(self, job: Message) -> Message:
        from .director import Director

        director = self.model(Director, job)
        change = job.get("change") or director.choose(job["request"])
        return {"change": change, "prompt": director.prompt(job["request"], change, job["description"])}

    def paint(self, job: Message) -> Message:
        from PIL import Image

        from .painter import Painter

        picture = self.model(Painter, job).paint(
            job["prompt"],
            tuple(job["size"]),
            job["seed"],
            strength=job["strength"],
            on_step=lambda done, steps: self.send({"progress": f"Painting: step {done} of {steps}"}),
            **{name: Image.open(job[name]) for name in ("start", "mask") if name in job},
        )
        picture.save(job["result"], compress_level=1)
        return {}

    def depth(self, job: Message) -> Message:
        from PIL import Image

        from .depth import DepthModel

        model = self.model(DepthModel, job)
        self.send({"progress": "Finding the depth"})
        np.save(job["result"], model.depth_of(Image.open(job["picture"])))
        return {}

    def answer(self, job: Message) -> None:
        jobs: dict[str, Callable[[Message], Message]] = {
            "direct": self.direct,
            "paint": self.paint,
            "depth": self.depth,
        }
        try:
            self.send(jobs[job["job"]](job))
        except ImportError as error:
            self.send({"error": f'{error}. Install the package with its extra: pip install ".[lucid]"'})
        except Exception as error:
            self.send({"error": f"the {job['job']} step failed: {error}"})


def main() -> None:
    worker = Worker(os.fdopen(os.dup(sys.stdout.fileno()), "w"))
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # Whatever the libraries print is no reply.
    for line in sys.stdin.buffer:
        worker.answer(json.loads(line))


if __name__ == "__main__":
    main()
