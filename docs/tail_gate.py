"""Prints what the tail gate saves on the makespan of a batch, as the table of the findings.

Run it from the root of the project, with a folder for its files.
"""

import csv
import itertools
import subprocess
import sys
from pathlib import Path

SLOW_SPEEDS = [0.8, 0.5, 0.25, 0.1]
BATCHES = [2, 3, 5, 10, 20, 50]

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
nodes = ["node,pool,gpus,speed"]
jobs = ["job_id,pool,gpus,submit_time,duration"]
for speed, batch in itertools.product(SLOW_SPEEDS, BATCHES):
    pool = f"{speed} {batch}"
    nodes += [f"fast {pool},{pool},1,1", f"slow {pool},{pool},1,{speed}"]
    jobs += [f"{pool} {number},{pool},1,0,100" for number in range(batch)]
(folder / "nodes.csv").write_text("\n".join(nodes))
(folder / "jobs.csv").write_text("\n".join(jobs))
options = "--policy fcfs,fcfs:tail-gate=true --placement fastest --capacity-scale 1 --min-jobs 1"
files = [folder / "jobs.csv", "--nodes", folder / "nodes.csv", "--out", folder / "out"]
subprocess.run(
    ["./headroom", "replay", *files, "--schedule-csv", *options.split()],
    check=True,
    stdout=subprocess.DEVNULL,
)

ends = {}
with (folder / "out/csv/schedule.csv").open() as schedule:
    for row in csv.DictReader(schedule):
        key = (row["pool"], row["policy"] != "fcfs")
        ends[key] = max(ends.get(key, 0), float(row["end_s"]))
for speed in SLOW_SPEEDS:
    pools = [f"{speed} {batch}" for batch in BATCHES]
    savings = [f"{1 - ends[pool, True] / ends[pool, False]:.0%}" for pool in pools]
    print("|", " | ".join([str(speed), *savings]), "|")
