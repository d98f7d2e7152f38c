"""Draws the README's chart of the time that a frame takes."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from measure import Groups

SERIES = {
    "every neuron": ("every neuron at every pixel, in AVX2", "#b8bec7"),
    "best": ("from nothing", "#1f6fd0"),
    "in play": ("in play", "#f08c1a"),
}


def draw_chart(games: Groups, path: Path) -> None:
    figure = Figure(figsize=(9, 3.9), layout="constrained")
    axes = figure.subplots()
    places = np.arange(len(games))
    for offset, (member, (label, colour)) in enumerate(SERIES.items(), -1):
        times = [game[member] for game in games.values()]
        bars = axes.bar(places + 0.29 * offset, times, 0.29, label=label, color=colour)
        texts = [f"{time:.0f}" if time >= 10 else f"{time:.2f}" for time in times]
        axes.bar_label(bars, texts, fontsize=7.5, padding=1.5, bbox={"color": "white", "pad": 0}, zorder=0.5)
    fill = min(game["fill"] for game in games.values())
    axes.axhline(fill, color="#333333", linewidth=0.8, linestyle=(0, (4, 3)), label="a memset of the frame", zorder=0)
    axes.set(yscale="log", ylim=(0.003, 2000), title="Milliseconds for a 1920x1080 frame, on one thread (log scale)")
    axes.set_xticks(places, [name.split()[0] for name in games])
    axes.yaxis.set_major_formatter("{x:g}")
    axes.tick_params(which="minor", left=False)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=4, frameon=False, fontsize=9, columnspacing=1.2)
    figure.savefig(path, dpi=110)
