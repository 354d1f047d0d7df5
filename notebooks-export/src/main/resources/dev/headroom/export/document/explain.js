// The figures of an explanation.
// Lines at the job's arrival and at the decision that was forced, as far as the axis reaches.
function moments(time, { endMs, submitMs, forcedMs }) {
  const lines = [
    {
      xAxis: time.place(submitMs),
      lineStyle: { color: INK, type: "dotted" },
      label: { formatter: () => "arrives", color: INK, position: "end", align: "right" },
    },
  ];
  if (forcedMs !== null && forcedMs <= endMs) {
    lines.push({
      xAxis: time.place(forcedMs),
      lineStyle: { color: INK, type: "solid", width: 2 },
      label: {
        formatter: () => "forced here",
        color: INK,
        backgroundColor: "#fff",
        padding: 2,
        position: "insideEndBottom",
        rotate: 0,
        align: "left",
        offset: [4, 0],
      },
    });
  }
  return lines;
}

kinds.schedule = ({
  unit,
  job,
  capacity,
  need,
  startMs,
  endMs,
  submitMs,
  jobEndMs,
  forcedMs,
  points,
}) => {
  const time = clock(startMs, endMs);
  const closed = bothEnds(points, endMs - startMs);
  // Each layer is drawn with those under it, and they are then drawn over it.
  const layer = (name, column, color, more) => ({
    type: "line",
    name,
    color,
    step: "end",
    symbol: "none",
    lineStyle: { width: 0 },
    areaStyle: { opacity: 1 },
    data: closed.map((point) => [
      time.place(startMs + point[0]),
      point.slice(column).reduce((sum, held) => sum + held),
    ]),
    ...more,
  });
  return {
    grid: { left: 64, right: 20, top: 56, bottom: 48 },
    xAxis: time.axis,
    yAxis: upright(`${unit} in use`, { max: capacity }),
    legend: { icon: "roundRect", itemWidth: 14, itemHeight: 8 },
    tooltip: {
      trigger: "axis",
      formatter: ([{ dataIndex }]) => {
        const [at, own, large, small] = points[dataIndex >> 1];
        return tip(time.spell(startMs + at), [
          `Job ${job}: ${amount(own, unit, 3)}`,
          `Others of the largest: ${number(large)}`,
          `Smaller jobs: ${number(small)}`,
        ]);
      },
    },
    series: [
      layer("The job", 1, RED, {
        markLine: guides(
          { yAxis: capacity - need, label: { show: false } },
          ...moments(time, { endMs, submitMs, forcedMs }),
          {
            xAxis: time.place(jobEndMs),
            lineStyle: { color: INK, type: "dotted" },
            label: { formatter: () => "ends", color: INK, position: "end", align: "left" },
          },
        ),
      }),
      layer("Others of the largest", 2, BLUE),
      layer("Smaller jobs", 3, "#9ccdea"),
    ],
  };
};

kinds.phases = ({ job, nodes, startMs, endMs, submitMs, forcedMs, blocks }, element) => {
  element.style.height = `${110 + Math.max(90, 28 * nodes.length)}px`;
  const time = clock(startMs, endMs);
  const colours = { load: ORANGE, compute: "#9ccdea", drain: GREY };
  const place = (seconds) => time.place(startMs + 1000 * seconds);
  const row = (node) => nodes.length - 1 - node;
  const series = Object.entries(colours).map(([name, color]) => {
    const own = blocks.filter(({ phase }) => phase === name);
    const renderItem = ({ dataIndex }, chart) => {
      const [node, top, bottom, from, to] = own[dataIndex].values;
      const [[left, middle], [right]] = [from, to].map((at) => chart.coord([place(at), row(node)]));
      const height = 0.86 * chart.size([0, 1])[1];
      const followed = own[dataIndex].job === job;
      return {
        type: "rect",
        z2: followed ? 1 : 0,
        shape: {
          x: left,
          y: middle + (top - 0.5) * height,
          width: Math.max(1, right - left),
          height: (bottom - top) * height,
        },
        style: { fill: color, stroke: followed ? INK : "#fff", lineWidth: followed ? 2 : 0.5 },
      };
    };
    const formatter = ({ dataIndex }) => {
      const { job: id, model, values } = own[dataIndex];
      return tip(`Job ${id} on ${nodes[values[0]]}`, [
        `${name}: ${duration(values[4] - values[3])}, from ${time.spell(startMs + 1000 * values[3])}`,
        ...(model ? [`Model: ${model}`] : []),
      ]);
    };
    const data = own.map(({ values }) => [place(values[3]), row(values[0])]);
    return {
      type: "custom",
      name,
      color,
      renderItem,
      data,
      progressive: 0,
      tooltip: { formatter },
    };
  });
  return {
    grid: { left: 88, right: 20, top: 56, bottom: 48 },
    xAxis: time.axis,
    // The first node is at the top, and an axis that is not inverted has its lines' labels there too.
    yAxis: { ...names(nodes.toReversed(), 72), inverse: false },
    series: [
      ...series.filter(({ data }) => data.length > 0),
      { type: "line", z: 9, markLine: guides(...moments(time, { endMs, submitMs, forcedMs })) },
    ],
  };
};

kinds.ecdf = ({ curves }) => ({
  xAxis: axis(
    "Delay (log scale)",
    delayScale(Math.max(...curves.map(({ points }) => points.at(-1)[0]))),
  ),
  yAxis: upright("Share of jobs up to that delay", {
    min: 0,
    max: 1,
    axisLabel: { formatter: (share) => `${number(100 * share)}%` },
  }),
  tooltip: {
    formatter: ({ seriesName, value }) =>
      tip(seriesName, [`${number(100 * value[1], 5)}% are delayed at most ${duration(value[2])}`]),
  },
  series: curves.map(({ policy, points }, index) => ({
    type: "line",
    name: policy,
    color: [RED, BLUE][index],
    step: "end",
    symbol: MARKERS[index],
    // The last point, the longest delay, stands out.
    symbolSize: (_, { dataIndex }) => (dataIndex === points.length - 1 ? 10 : 3),
    lineStyle: { type: ["solid", "dashed"][index] },
    data: points.map(([delay, share]) => [delayPlace(delay), share, delay]),
  })),
});

kinds.pairs = ({ policy, baseline, rows }) => {
  const longest = Math.max(...rows.flatMap((row) => [row.policyS, row.baselineS]));
  const [unit, size] = longest > 7200 ? ["h", 3600] : ["s", 1];
  const bars = (name, key, color) => ({
    type: "bar",
    name,
    color,
    barGap: 0,
    data: rows.map((row) => row[key] / size),
  });
  return {
    xAxis: axis("Jobs of", {
      type: "category",
      data: rows.map((row) => row.name),
    }),
    yAxis: upright(`The metric (${unit})`),
    tooltip: {
      formatter: ({ seriesName, name, value }) =>
        tip(`${seriesName}, ${name}`, [duration(value * size)]),
    },
    series: [bars(policy, "policyS", RED), bars(baseline, "baselineS", BLUE)],
  };
};
