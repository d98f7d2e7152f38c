"""How well a lifted world shows scikit-image's stereo pair, which is from Middlebury 2014 (Scharstein and others)."""

import numpy as np
from lucid_command import lucid, rendered
from PIL import Image
from skimage.data import stereo_motorcycle

FOCAL = 994.978  # in pixels
BASELINE = 0.193001  # in metres
UNSEEN_COLUMNS = 64  # The left camera never saw the right one's last.


def write_left_shot(folder):
    left, _, disparity = stereo_motorcycle()
    Image.fromarray(left).save(folder / "left.png")
    np.save(folder / "depth.npy", (FOCAL * BASELINE / disparity).astype(np.float32))
    return folder / "left.png", folder / "depth.npy"


def decibels(folder, name):
    """Lifts the left picture into that file, and gives the PSNR from each camera."""
    picture, depth = write_left_shot(folder)
    lucid("lift", picture, "--depth", depth, "--focal", FOCAL, "-o", folder / name)
    left, right, _ = stereo_motorcycle()
    own = rendered(folder / name) - left
    other = (rendered(folder / name, "--eye", f"{BASELINE},0,0") - right)[:, :-UNSEEN_COLUMNS]
    return [10 * np.log10(255**2 / np.mean(error**2)) for error in (own, other)]
