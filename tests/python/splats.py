"""3D Gaussian splatting as its paper states it (Kerbl and others, 2023), with SciPy's harmonics and rotations."""

import numpy as np
from plyfile import PlyData, PlyElement
from scipy.spatial.transform import Rotation
from scipy.special import sph_harm_y


def random_vertices(seed, count, degree, number="f4"):
    random = np.random.default_rng(seed)
    columns = {axis: random.uniform(-2, 2, count) for axis in "xy"} | {"z": random.uniform(1, 6, count)}
    for stem, size, low, high in [
        ("f_dc", 3, -2, 2),
        ("f_rest", 3 * degree * (degree + 2), -0.3, 0.3),
        ("scale", 3, -5, -1.5),
        ("rot", 4, -2, 2),
    ]:
        columns |= {f"{stem}_{i}": random.uniform(low, high, count) for i in range(size)}
    columns["opacity"] = random.uniform(-3, 5, count)
    return np.rec.fromarrays(list(columns.values()), dtype=[(name, number) for name in columns])


def write_ply(path, vertices, extras=None, **options):
    """Each extra is an element with one property of the same name, as in SHARP's files."""
    elements = [PlyElement.describe(vertices, "vertex")]
    for name, values in (extras or {}).items():
        elements.append(PlyElement.describe(np.rec.fromarrays([values], names=name), name))
    PlyData(elements, **options).write(path)
    return path


def harmonics(directions, degree):
    polar, azimuth = np.arccos(directions[:, 2]), np.arctan2(directions[:, 1], directions[:, 0])
    basis = []
    for band in range(degree + 1):
        for order in range(-band, band + 1):
            value = sph_harm_y(band, abs(order), polar, azimuth)
            basis.append(value.real if order == 0 else np.sqrt(2) * (value.imag if order < 0 else value.real))
    return np.stack(basis, 1)


def draw(path, width, height, focal, eye=(0, 0, 0)):
    vertices = PlyData.read(path)["vertex"].data

    def group(stem):
        count = sum(name.startswith(stem) for name in vertices.dtype.names)
        return np.array([vertices[f"{stem}{i}"] for i in range(count)], float).reshape(count, len(vertices)).T

    seen = np.stack([vertices[axis] for axis in "xyz"], 1) - np.array(eye, float)
    terms = np.concatenate([group("f_dc_")[:, :, None], group("f_rest_").reshape(len(seen), 3, -1)], 2)
    basis = harmonics(seen / np.linalg.norm(seen, axis=1, keepdims=True), round(terms.shape[2] ** 0.5) - 1)
    colors = (0.5 + np.einsum("nct,nt->nc", terms, basis)).clip(0, None)
    axes = Rotation.from_quat(group("rot_"), scalar_first=True).as_matrix() * np.exp(group("scale_"))[:, None]
    middle = np.array([width, height]) / 2
    pixels = np.stack(np.meshgrid(np.arange(width), np.arange(height)), -1) + 0.5 - middle
    picture, light = np.zeros((height, width, 3)), np.ones((height, width))
    for i in np.argsort(seen[:, 2], kind="stable"):
        slope = seen[i, :2] / seen[i, 2]
        jacobian = focal / seen[i, 2] * np.c_[np.eye(2), -slope.clip(-1.3 * middle / focal, 1.3 * middle / focal)]
        covariance = jacobian @ axes[i] @ axes[i].T @ jacobian.T + 0.3 * np.eye(2)
        offset = pixels - focal * slope
        falloff = np.exp(-0.5 * (offset @ np.linalg.inv(covariance) * offset).sum(-1))
        alpha = np.minimum(falloff / (1 + np.exp(-vertices["opacity"][i])), 0.99)
        share = light * np.where(alpha < 1 / 255, 0, alpha)
        picture += share[..., None] * colors[i]
        light -= share
    return 255 * picture.clip(0, 1)


def share_within(levels, first, second):
    return np.mean(np.abs(np.asarray(first, float) - second).max(-1) <= levels)
