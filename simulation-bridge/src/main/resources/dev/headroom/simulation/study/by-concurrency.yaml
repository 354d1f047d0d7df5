title: The boundary over concurrency
workload: {frequency: 0.002}
vary:
  concurrency: [3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000]
seeds: 8
