# %% [markdown]
# # Headroom
#
# This notebook loads the tables in its own folder, redraws the report's main figures, and shows
# how to ask a question of your own. It needs `pandas`, `pyarrow` and `matplotlib`.
# `datapackage.json` describes every table and column.

# %%
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

# Names from a log are text, never formulas.
plt.rcParams["text.parse_math"] = False
pd.set_option("display.html.use_mathjax", False)
plt.style.use("tableau-colorblind10")


def table(name):
    return pd.read_parquet(Path("parquet") / name)


traces, pools, placements = table("traces"), table("pools"), table("placements")
if traces.synthetic.any():
    print("This is the built-in sample: a synthetic log, not a real cluster.")
traces

# %% [markdown]
# ## The answer
#
# `matched` is the published method at the pool's measured concurrency. `busy` is the pool filled
# up with its own jobs. Sizes count processors where `traces.resource` says `cpu`.

# %%
placements = placements.sort_values(["margin", "ratio"], ascending=[True, False])
placements[
    [
        "trace",
        "pool",
        "view",
        "policy",
        "ratio",
        "boundary",
        "max_safe_gpus",
        "critical_load",
        "verdict",
    ]
]

# %%
policy = placements.policy.iloc[0]
placed = placements[(placements.policy == policy) & (placements.verdict != "not-placed")].merge(
    pools[["trace", "pool", "mean_concurrency"]], on=["trace", "pool"]
)
placed["x"] = placed.concurrency.where(placed["view"] == "busy", placed.mean_concurrency)

figure, axes = plt.subplots(figsize=(9, 5))
for view, colour in [("matched", "C0"), ("busy", "C1")]:
    own = placed[placed["view"] == view].sort_values("x")
    found = own.dropna(subset="boundary")
    axes.plot(found.x, found.boundary, "_-", color=colour, label=f"boundary, {view}")
    axes.fill_between(found.x, found.boundary_low, found.boundary_high, color=colour, alpha=0.2)
    axes.scatter(own.x, own.ratio, color=colour, zorder=3, label=f"largest job, {view}")
for (_, pool), views in list(placed.groupby(["trace", "pool"], sort=False))[:30]:
    points = list(
        views.sort_values("view", ascending=False)[["x", "ratio"]].itertuples(index=False)
    )
    axes.annotate(pool, points[0], xytext=(0, 6), textcoords="offset points", ha="center")
    axes.annotate("", points[-1], points[0], arrowprops={"arrowstyle": "->", "color": "grey"})
axes.set(
    xscale="log" if len(placed) else "linear",
    ylim=(0, None),
    title=f"Each pool against the boundary under {policy}",
)
axes.set(xlabel="Concurrency (running jobs)", ylabel="Ratio (largest job / capacity)")
axes.legend()
plt.show()

# %% [markdown]
# ## One pool
#
# This takes the pool with the smallest margin. Set `trace` and `pool` to look at another.

# %%
trace, pool = placements.iloc[0][["trace", "pool"]]


def of_pool(name):
    return pd.read_parquet(
        Path("parquet") / name, filters=[("trace", "==", trace), ("pool", "==", pool)]
    )


figure, (usage, alphas, delays) = plt.subplots(1, 3, figsize=(15, 4), layout="constrained")
figure.suptitle(f"{trace}: {pool}")

timeline = of_pool("timeline")
days = (timeline.from_ms - timeline.from_ms.min()) / 86_400_000
usage.step(days, timeline.peak_gpus, where="post", label="peak")
usage.step(days, timeline.mean_gpus, where="post", label="mean")
usage.axhline(
    of_pool("pools").capacity_gpus.iloc[0], color="black", linestyle="--", label="capacity"
)
usage.set(xlabel="Days from the first start", ylabel="GPUs in use")

probes = of_pool("alpha").query("search == 'ratio' and policy == @policy")
for view, curve in probes.groupby("view"):
    alphas.plot(curve.ratio, curve.alpha, "o-", label=view)
alphas.axhline(0.5, color="black", linestyle="--", label="0.5")
alphas.set(xlabel="Ratio (job / capacity)", ylabel="Alpha")

replay = of_pool("replay").query("size_class != 'all'")
for name, rows in replay[replay.capacity_gpus == replay.capacity_gpus.max()].groupby("policy"):
    delays.plot(rows.max_gpus, rows.mean_delay_s.clip(lower=1), "o-", label=name)
delays.set(xlabel="Job size (GPUs)", ylabel="Mean delay (s)")
if len(replay):
    delays.set(xscale="log", yscale="log")

for axes in (usage, alphas, delays):
    if axes.lines:
        axes.legend()
plt.show()

# %% [markdown]
# ## Why its jobs waited
#
# `full`: older jobs filled the pool. `overtaken`: later jobs held the room that was needed.
# `behind`: there was room, but an older job was blocked. `held`: there was room and nothing was
# blocked. A large job takes a quarter of the pool or more.

# %%
waits = of_pool("waits").query("jobs > 0")
figure, row = plt.subplots(1, 2, figsize=(12, 4), layout="constrained")
figure.suptitle(f"{trace}: {pool}" if len(waits) else "This pool has no recorded waits")
for axes, by in zip(row, ["band", "month"]):
    groups = waits[waits.by == by].set_index("group")
    causes = groups[["full_s", "overtaken_s", "behind_s", "held_s", "fragmented_s"]]
    hours = causes.div(3600 * groups.jobs, axis=0).rename(columns=lambda name: name[:-2])
    if len(hours):
        hours.plot.bar(stacked=True, ax=axes)
    axes.set(xlabel=by.capitalize(), ylabel="Mean wait (h)")
plt.show()

# %% [markdown]
# `gap` is the factor by which a replay misses the recorded waits. Where it is over 2, do not take
# the replayed delays above for the cluster's own.

# %%
has_fidelity = Path("parquet/fidelity").exists()
of_pool("fidelity").query("band == 'all'") if has_fidelity else "Run replay again to get this."

# %% [markdown]
# ## Demand

# %%
tails = table("tails")
by_trace = tails[tails.pool.isna()].groupby("trace")
figure, row = plt.subplots(
    1, len(by_trace), figsize=(5 * len(by_trace), 4), sharex=True, sharey=True, squeeze=False
)
for axes, (name, tail) in zip(row[0], by_trace):
    axes.loglog(tail.gpus, tail.job_share, "o-", label="jobs")
    axes.loglog(tail.gpus, tail.gpu_time_share, "s-", label="GPU time")
    axes.loglog(tail.gpus, tail.geometric_share, "k--", label="geometric mix")
    axes.set(title=name, xlabel="Job size (GPUs)", ylabel="Share at this size or above")
    axes.legend()
plt.show()

# %% [markdown]
# ## A question of your own
#
# `jobs` has a row for each job, with times in milliseconds and sizes in thousandths of a GPU.
# How long did jobs of each size wait, and how much of the GPU time did they take? A log with no
# start times has no waits.

# %%
jobs = table("jobs").query("outcome == 'ran'")
observed = jobs.trace.isin(traces.trace[traces.timing == "observed"])
jobs = jobs.assign(
    gpus=jobs.milli_gpus / 1000,
    wait_minutes=((jobs.start_ms - jobs.submit_ms) / 60_000).where(observed),
    gpu_hours=jobs.milli_gpu_ms / 1000 / 3_600_000,
)
jobs.groupby(["trace", "gpus"]).agg(
    jobs=("job_id", "size"),
    median_wait_minutes=("wait_minutes", "median"),
    longest_wait_minutes=("wait_minutes", "max"),
    gpu_hours=("gpu_hours", "sum"),
).round(1)
