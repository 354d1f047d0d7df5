# Four fast and four slow cards, whose mean speed is 1. Every job takes one GPU.
title: What the tail gate does to steady arrivals
workload: {gpus: 8, node_size: 1, needs: [1], large_need: 1, frequency: 0.5, placement: fastest}
cases:
  - {name: 1.5 times, speeds: [1.2, 0.8]}
  - {name: 4 times, speeds: [1.6, 0.4]}
vary:
  load: [0.5, 0.9]
  tail_gate: [false, true]
policies: [fcfs]
horizons: [40000]
