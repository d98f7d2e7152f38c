"""Each way of installing the package, into a new environment, and then using it from elsewhere."""

import os
import subprocess
import sys
import venv

from command import ROOT, InDirectory
from package import ne

USE = """
import importlib.resources, neuralengine as ne
files = importlib.resources.files(ne)
assert "site-packages" in str(files)
assert all((files / name).is_file() for name in ("py.typed", "_core.pyi", "episodes.cu"))
envs = ne.make_vec("pong", 4, obs="pixels")
envs.reset(seed=0)
print(len(ne.games()), envs.step(envs.pilot())[0].shape, ne.load("arch").id, ne.with_policy("flappy", "{policy}")[0].id)
"""


class Install(InDirectory):
    def call(self, *command):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        done = subprocess.run(command, cwd=self.work, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stdout[-3_000:] + done.stderr[-3_000:])
        return done.stdout

    def install_and_use(self, source):
        venv.create(self.work / "venv", with_pip=True, clear=True)
        python = self.work / "venv/bin/python"
        self.call(python, "-m", "pip", "install", "--no-cache-dir", source)
        used = self.call(python, "-c", USE.format(policy=ROOT / "tests/data/onnx/sb3_dqn.onnx"))
        self.assertEqual(used, f"{len(ne.games())} (4, 84, 84, 3) arch flappy\n")

    def test_the_checkout(self):
        self.install_and_use(ROOT)

    def test_a_git_url(self):
        if not (ROOT / ".git").exists():
            self.skipTest("this is not a git checkout")
        self.install_and_use(f"git+{ROOT.as_uri()}")

    def test_an_sdist_and_the_wheel_that_is_built_from_it(self):
        self.call(sys.executable, "-m", "build", "--outdir", self.work, ROOT)
        for pattern in ("*.whl", "*.tar.gz"):
            self.install_and_use(next(self.work.glob(pattern)))
