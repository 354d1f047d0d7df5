# A job waits for the fewest nodes, which goes only with policies that do not preempt.
title: How far nodes move the boundary
workload: {concurrency: 30}
cases:
  - {name: no-nodes}
  - {name: nodes-of-4, node_size: 4, spill_cost: never}
  - {name: nodes-of-8, node_size: 8, spill_cost: never}
policies: [first-fit, srpt-np]
