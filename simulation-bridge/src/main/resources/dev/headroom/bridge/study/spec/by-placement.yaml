# The pool of the published study of nodes, under the rules that it did not try.
title: What true best fit gains over the published rule
workload:
  {gpus: 64, node_size: 8, needs: [1, 2, 4, 8, 16], weights: [0.5, 0.2, 0.15, 0.1, 0.04], large_need: 32, frequency: 0.01}
cases:
  - {name: first, spill_cost: 0.1, placement: first}
  - {name: fullest, spill_cost: 0.1, placement: fullest}
  - {name: compact, spill_cost: 0.1, placement: compact}
  - {name: never, spill_cost: never}
vary:
  load: [0.6, 0.7]
policies: [fcfs, easy]
horizons: [80000]
seeds: 16
expect:
  # From a separate implementation of the same rules.
  - {figure: overall_response, where: {policy: fcfs, load: 0.6}, near: [1.471, 1.254, 1.201, 1.328], within: 4%}
  - {figure: extra_nodes, where: {policy: fcfs, load: 0.6}, near: [0.54, 0.293, 0.076, 0], within: 0.02}
