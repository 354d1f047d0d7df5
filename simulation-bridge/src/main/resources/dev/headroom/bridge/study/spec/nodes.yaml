# The figures are from note EP-0029 of kbmt327-dev/scientific-os-research, which took 3 seeds.
# What it calls compact is the rule fullest here.
title: What spilling over nodes costs, and what packing saves
workload:
  {gpus: 64, node_size: 8, load: 0.6, needs: [1, 2, 4, 8, 16], weights: [0.5, 0.2, 0.15, 0.1, 0.04], large_need: 32, frequency: 0.01}
cases:
  - {name: free, spill_cost: 0, placement: first}
  - {name: first, spill_cost: 0.1, placement: first}
  - {name: fullest, spill_cost: 0.1, placement: fullest}
policies: [fcfs, easy]
horizons: [80000]
seeds: 16
expect:
  - {figure: overall_response, where: {policy: fcfs}, near: [1.142, 1.479, 1.251], within: 4%}
  - {figure: extra_nodes, where: {policy: fcfs}, near: [0.49, 0.537, 0.289], within: 0.02}
  - {figure: overall_response, where: {policy: easy, case: [first, fullest]}, near: [1.233, 1.127], within: 4%}
  - {figure: extra_nodes, where: {policy: easy, case: [first, fullest]}, near: [0.54, 0.286], within: 0.02}
