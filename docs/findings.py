"""Draws findings.png from the sweeps that findings.md lists: findings.py FOLDER."""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

PANELS = [
    ("by-concurrency", "concurrency", "Concurrency (running jobs)", "log"),
    ("by-load", "load", "Load", "linear"),
    ("by-frequency", "frequency", "Frequency of large jobs", "log"),
    ("by-pool-size", "gpus", "Pool size (GPUs)", "linear"),
    ("by-restart-cost", "restart_cost", "Restart cost (mean durations)", "linear"),
]
COLOURS = {10: "#0072b2", 30: "#009e73", 100: "#d55e00", "0.002": "#cc79a7", "floor": "black"}

figure, grid = plt.subplots(2, 3, figsize=(12, 7), sharey=True, layout="constrained")
for axes, (study, column, label, scale) in zip(grid.flat, PANELS):
    cells = pd.read_csv(Path(sys.argv[1]) / study / "csv" / "boundaries.csv")
    cells["concurrency"] = cells.setting.str.extract(r"concurrency=(\d+)")[0].astype(int)
    cells["rule"] = cells.setting.str.extract(r"frequency=(\S+)")[0]
    by = "rule" if column == "concurrency" else "concurrency"
    for value, curve in cells.groupby(by):
        colour = COLOURS[value]
        name = f"frequency {value}" if by == "rule" else f"concurrency {value}"
        axes.plot(curve[column], curve.boundary, "o-", color=colour, label=name, markersize=4)
        band = curve[column], curve.boundary_low, curve.boundary_high
        axes.fill_between(*band, color=colour, alpha=0.2, linewidth=0)
        none = curve[curve.outcome == "none"]
        axes.plot(none[column], [1.03] * len(none), "^", color=colour, fillstyle="none")
    axes.set(xlabel=label, xscale=scale, ylim=(0, 1.07))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower left")
grid[1, 2].axis("off")
grid[1, 2].text(0, 0.5, "Bands are 90% intervals.\nA hollow triangle: no boundary.")
figure.supylabel("Boundary under srpt (largest job / capacity)")
figure.savefig(Path(__file__).with_suffix(".png"), dpi=90)
