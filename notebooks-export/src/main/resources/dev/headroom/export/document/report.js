// The figures of the report.
const VIEWS = [
  { key: "matched", name: "matched view", colour: BLUE, marker: "circle" },
  { key: "busy", name: "busy view", colour: ORANGE, marker: "rect" },
];
// As in the text, red is for a pool at risk now, and amber for one at risk only when busy.
const AMBER = "#8a5a00";
const MARKS = [
  { name: "does not starve", verdict: "clear", colour: GREEN, symbol: "circle" },
  {
    name: "near, at risk when busy",
    verdict: "near",
    now: false,
    colour: AMBER,
    symbol: "diamond",
  },
  {
    name: "past, at risk when busy",
    verdict: "past",
    now: false,
    colour: AMBER,
    symbol: "path://M0 0H10L5 10Z",
  },
  { name: "near, at risk now", verdict: "near", now: true, colour: RED, symbol: "roundRect" },
  { name: "past, at risk now", verdict: "past", now: true, colour: RED, symbol: "triangle" },
  { name: "not assessed", verdict: "not-placed", colour: GREY, symbol: "rect" },
];

const MOST_LABELLED = 30;

// Knots of [log concurrency, boundary, low, high]. Many pools are binned, and the band then covers them all.
function knots(spots, most) {
  const all = spots
    .filter((spot) => spot?.boundary.length)
    .map((spot) => [Math.log10(spot.concurrency), ...spot.boundary])
    .sort((left, right) => left[0] - right[0]);
  const size = Math.ceil(all.length / most);
  const binned = [];
  for (let from = 0; from < all.length; from += size) {
    const column = (index) => all.slice(from, from + size).map((knot) => knot[index]);
    const middle = (index) =>
      column(index).sort((left, right) => left - right)[column(index).length >> 1];
    binned.push([middle(0), middle(1), Math.min(...column(2)), Math.max(...column(3))]);
  }
  // Short stubs at the ends give a single pool's band a width.
  const stub = (knot, place) => [place, ...knot.slice(1)];
  return all.length
    ? [stub(binned[0], all[0][0] - 0.04), ...binned, stub(binned.at(-1), all.at(-1)[0] + 0.04)]
    : [];
}

function band(pools, { key, name, colour }, mostKnots) {
  const points = knots(
    pools.map((pool) => pool[key]),
    mostKnots,
  );
  const outline = [
    ...points.map(([x, , low]) => [x, low]),
    ...points.map(([x, , , high]) => [x, high]).reverse(),
  ];
  const shared = { name: `Boundary, ${name}`, color: colour, silent: true, data: points };
  const renderItem = ({ dataIndex }, api) =>
    dataIndex
      ? null
      : {
          type: "polygon",
          shape: { points: outline.map((at) => api.coord(at)) },
          style: { fill: colour, opacity: 0.2 },
        };
  return points.length
    ? [
        { ...shared, type: "line", symbol: "none" },
        { ...shared, type: "custom", renderItem },
      ]
    : [];
}

function spots(pools, { name: mark, verdict, now, colour, symbol }, crowded) {
  const data = pools.flatMap((pool, rank) =>
    VIEWS.filter(
      ({ key }) => pool[key]?.verdict === verdict && (now ?? pool.atRiskNow) === pool.atRiskNow,
    ).map(({ key, name }) => ({
      value: [Math.log10(pool[key].concurrency), pool.ratio],
      itemStyle: {
        color: key === "busy" ? colour : "#fff",
        borderColor: colour,
        borderWidth: 1.5,
        opacity: 1,
      },
      label: { show: key === "matched" && rank < MOST_LABELLED },
      title: `${pool.name}, ${name}`,
      lines: [
        `Verdict: ${mark}`,
        `Ratio: ${number(pool.ratio)}`,
        `Boundary: ${pool[key].boundaryText || "not simulated"}`,
        `Concurrency: ${number(pool[key].concurrency)} jobs`,
      ],
      short: pool.name,
    })),
  );
  return {
    type: "scatter",
    name: mark,
    color: colour,
    symbol,
    symbolSize: crowded ? 7 : 12,
    z: 5,
    data,
    label: {
      position: "top",
      color: INK,
      textBorderColor: "#fff",
      textBorderWidth: 3,
      formatter: (at) => at.data.short,
    },
    labelLayout: { hideOverlap: true },
  };
}

kinds.boundary = ({ pools, mostKnots }, element) => {
  const crowded = pools.length > MOST_LABELLED;
  const levels = pools.flatMap((pool) =>
    VIEWS.map(({ key }) => pool[key]?.concurrency).filter(Boolean),
  );
  const ticks = [0.1, 1, 10, 100, 1000, 10000].flatMap((ten) =>
    [1, 2, 5].map((step) => [ten * step, number(ten * step)]),
  );
  const room = Math.max(...levels) > 3 * Math.min(...levels) ? 1.6 : 2.6;
  const [least, most] = [Math.min(...levels) / room, Math.max(...levels) * room];
  // An arrow stops some pixels short of the point that would hide its head.
  const gap = (8 * Math.log10(most / least)) / element.clientWidth;
  const arrows = {
    type: "lines",
    coordinateSystem: "cartesian2d",
    silent: true,
    symbol: ["none", "arrow"],
    symbolSize: crowded ? 5 : 9,
    lineStyle: { color: GREY, width: 1.2, opacity: crowded ? 0.3 : 0.9 },
    data: pools
      .filter((pool) => pool.matched && pool.busy)
      .map((pool) => [
        Math.log10(pool.matched.concurrency),
        Math.log10(pool.busy.concurrency),
        pool.ratio,
      ])
      .filter(([from, to]) => Math.abs(to - from) > 2 * gap)
      .map(([from, to, ratio]) => ({
        coords: [
          [from, ratio],
          [to - Math.sign(to - from) * gap, ratio],
        ],
      })),
  };
  const points = MARKS.map((mark) => spots(pools, mark, crowded));
  return {
    xAxis: axis("Concurrency (running jobs, log scale)", logTicks(ticks, least, most)),
    yAxis: upright("Ratio (largest job / capacity)", {
      min: 0,
      max: Math.max(1.05, ...pools.map((pool) => 1.05 * pool.ratio)),
      axisLabel: { showMaxLabel: false },
    }),
    legend: { itemWidth: 14 },
    tooltip: { formatter: ({ data }) => tip(data.title, data.lines) },
    series: [
      ...VIEWS.flatMap((view) => band(pools, view, mostKnots)),
      arrows,
      ...points.filter(({ data }) => data.length),
    ],
  };
};

kinds.usage = ({ unit, capacity, startMs, endMs, points }) => {
  const time = clock(startMs, endMs);
  const closed = bothEnds(points, endMs - startMs);
  const steps = (name, column, color, more) => ({
    type: "line",
    name,
    color,
    step: "end",
    symbol: "none",
    lineStyle: { width: 1 },
    data: closed.map((point) => [time.place(startMs + point[0]), point[column]]),
    ...more,
  });
  const top = Math.max(capacity, ...points.map((point) => point[2]));
  return {
    grid: [
      { left: 64, right: 20, top: 40, height: 140 },
      { left: 64, right: 20, top: 200, bottom: 48 },
    ],
    xAxis: [
      { ...time.axis, name: "", axisLabel: { show: false } },
      { ...time.axis, gridIndex: 1 },
    ],
    yAxis: [
      upright(unit, { max: 1.2 * top, splitNumber: 3, axisLabel: { showMaxLabel: false } }),
      upright("Jobs", { gridIndex: 1, splitNumber: 2, minInterval: 1 }),
    ],
    legend: { icon: "roundRect", itemWidth: 14, itemHeight: 8 },
    axisPointer: { link: [{ xAxisIndex: "all" }] },
    tooltip: {
      trigger: "axis",
      formatter: ([{ dataIndex }]) => {
        const [at, mean, peak, jobs] = points[dataIndex >> 1];
        return tip(time.spell(startMs + at), [
          `Peak: ${amount(peak, unit)}`,
          `Mean: ${amount(mean, unit, 3)}`,
          `Peak: ${amount(jobs, "jobs")}`,
        ]);
      },
    },
    series: [
      steps("Peak in use", 2, "#56b4e9", {
        areaStyle: { opacity: 0.25 },
        markLine: guides(guide({ yAxis: capacity }, `Capacity: ${number(capacity, 7)}`)),
      }),
      steps("Mean in use", 1, BLUE),
      steps("Peak of jobs", 3, RED, { xAxisIndex: 1, yAxisIndex: 1 }),
    ],
  };
};

kinds.alpha = ({ line, ratio, curves }) => ({
  grid: { left: 64, right: 28, top: curves.length > 2 ? 76 : 52, bottom: 48 },
  xAxis: axis("Ratio (job / capacity)", { min: 0, max: Math.max(1, ratio) }),
  yAxis: upright("Alpha", {
    min: ({ min }) => Math.min(0, Math.floor(5 * min) / 5),
    max: ({ max }) => Math.max(1, Math.ceil(5 * max) / 5),
    interval: 0.2,
  }),
  tooltip: {
    formatter: ({ seriesName, value }) =>
      tip(seriesName, [
        `Ratio: ${number(value[0])}`,
        `Alpha: ${value[1].toFixed(2)}`,
        `Growth of the backlog: ${value[2].toFixed(2)}`,
      ]),
  },
  series: curves.map(({ view, policy, points }, index) => ({
    type: "line",
    name: `${policy}, ${VIEWS.find((known) => known.key === view).name}`,
    color:
      curves.length > 2
        ? PALETTE[index % PALETTE.length]
        : VIEWS.find((known) => known.key === view).colour,
    symbol: MARKERS[index % MARKERS.length],
    symbolSize: 6,
    data: points,
    markLine: index
      ? undefined
      : guides(
          guide({ yAxis: line }, `Line at ${line}`, "insideStartTop"),
          guide({ xAxis: ratio }, "This job", "end"),
        ),
  })),
});

kinds.delays = ({ unit, capacity, replays }, element) => {
  const replayed = replays.filter(({ policy }) => policy !== "recorded");
  const capacities = [...new Set(replayed.map((replay) => replay.capacity))];
  const [chosen, column] = choices(element, [
    ["Capacity", capacities.map((value) => [value, amount(value, unit)]), capacity],
    [
      "Wait",
      [
        [2, "mean"],
        [3, "95% within"],
        [4, "longest"],
      ],
      2,
    ],
  ]);
  const shown = [
    ...replayed.filter((replay) => replay.capacity === chosen),
    ...replays.filter(({ policy }) => policy === "recorded"),
  ];
  const classes = shown
    .flatMap((replay) => replay.classes)
    .sort((left, right) => left.values[0] - right.values[0]);
  const label = ({ sizes }) => sizes.replace(" to ", "–");
  return {
    grid: { left: 72, right: 20, top: 56, bottom: 64 },
    xAxis: axis(`Job size (${unit})`, {
      type: "category",
      data: [...new Set(classes.map(label))],
      nameGap: 44,
      axisLabel: { interval: 0, rotate: 35, hideOverlap: false },
    }),
    yAxis: upright("Wait (log scale)", {
      ...delayScale(Math.max(...classes.map(({ values }) => values[column]))),
      nameGap: 56,
    }),
    tooltip: {
      trigger: "axis",
      formatter: (spots) =>
        tip(
          `Size ${spots[0].name}: mean, 95% within, longest`,
          spots.map(
            ({ seriesName, data }) =>
              `${seriesName}: ${data.values
                .slice(2)
                .map((delay) => duration(delay))
                .join(", ")}`,
          ),
        ),
    },
    series: shown.map(({ policy, classes: own }, index) => ({
      type: "line",
      name: policy,
      symbol: MARKERS[index % MARKERS.length],
      symbolSize: 8,
      ...(policy === "recorded" ? { color: INK, lineStyle: { type: "dashed", width: 1.5 } } : {}),
      data: own.map((entry) => ({
        value: [label(entry), delayPlace(entry.values[column])],
        values: entry.values,
      })),
    })),
  };
};

const CAUSE_COLOURS = {
  "at a limit": "#cc79a7",
  maintenance: INK,
  "pool full": BLUE,
  overtaken: RED,
  "scattered GPUs": GREEN,
  "no CPUs or memory": "#f0e442",
  "behind older jobs": ORANGE,
  "lower priority": "#56b4e9",
  unexplained: GREY,
};

// An idle GPU has the colour of the cause that it is put down to.
const STATE_COLOURS = {
  "in use": BLUE,
  lent: "#56b4e9",
  "down or reserved": INK,
  "idle: unexplained": GREY,
  "idle: kept for another job": ORANGE,
  "idle: no CPUs or memory": "#f0e442",
  "idle: too few or scattered": GREEN,
  "idle: maintenance": "#566070",
  "idle: jobs at a limit": "#cc79a7",
  "idle: no demand": "#e3e7ec",
};

kinds.states = ({ unit, startMs, endMs, states, points }) => {
  const time = clock(startMs, endMs);
  const closed = bothEnds(points, endMs - startMs);
  const total = (point) => point.slice(1).reduce((sum, gpus) => sum + gpus, 0);
  return {
    xAxis: time.axis,
    yAxis: upright(unit, { max: Math.round(Math.max(1, ...points.map(total))) }),
    legend: { icon: "roundRect", itemWidth: 14, itemHeight: 8 },
    tooltip: {
      trigger: "axis",
      formatter: ([{ dataIndex }]) => {
        const [at, ...means] = points[dataIndex >> 1];
        return tip(
          time.spell(startMs + at),
          states.flatMap((state, index) =>
            means[index] > 0 ? [`${amount(means[index], unit, 3)} ${state}`] : [],
          ),
        );
      },
    },
    series: states.map((state, index) => ({
      type: "line",
      name: state,
      stack: "all",
      color: STATE_COLOURS[state],
      symbol: "none",
      lineStyle: { width: 0 },
      areaStyle: { opacity: 1 },
      data: closed.map((point) => [time.place(startMs + point[0]), point[index + 1]]),
    })),
  };
};

// A bar divides a group's waiting among its causes, and the group's name has its mean wait beside it.
kinds.causes = ({ causes, shares, bars }, element) => {
  const width = Math.min(170, element.clientWidth / 3);
  const percent = (share) => `${Math.round(100 * share)}%`;
  const labels = bars.map(({ group, values }) => `${group}\n${duration(values[1])}`);
  const lines = 1 + Math.max(...bars.map(({ group }) => Math.ceil((7.5 * group.length) / width)));
  const legend = 25 * Math.ceil((170 * causes.length) / element.clientWidth);
  element.style.height = `${80 + legend + (14 * lines + 8) * bars.length}px`;
  return {
    grid: { left: width + 16, right: 20, top: 30, bottom: 48 },
    xAxis: axis("Share of their waiting", {
      max: 1,
      interval: 0.25,
      axisLabel: { formatter: percent },
    }),
    yAxis: names(labels, width),
    legend: { itemWidth: 14 },
    tooltip: {
      trigger: "axis",
      axisPointer: { type: "shadow" },
      formatter: ([{ dataIndex }]) => {
        const [jobs, mean, ...parts] = bars[dataIndex].values;
        return tip(`${bars[dataIndex].group}: ${amount(jobs, "jobs")}`, [
          `Mean wait: ${duration(mean)}`,
          ...causes.map((label, cause) => `${percent(parts[cause])} ${label}`),
        ]);
      },
    },
    series: causes.map((label, cause) => ({
      type: "bar",
      stack: "wait",
      name: `${label} (${shares[cause]})`,
      color: CAUSE_COLOURS[label],
      barMaxWidth: 22,
      label: {
        show: true,
        fontSize: 11,
        formatter: ({ value }) =>
          value * (element.clientWidth - width) > 36 ? percent(value) : "",
      },
      data: bars.map(({ values }) => values[cause + 2]),
    })),
  };
};

kinds.tails = ({ unit, largest, rarest, steps }) => {
  const percent = (share) => `${number(100 * share)}%`;
  const sizes = Array.from({ length: 21 }, (_, power) => [2 ** power, number(2 ** power, 7)]);
  const shares = Array.from({ length: 8 }, (_, power) => [10 ** -power, percent(10 ** -power)]);
  const least = Math.max(1e-7, Math.min(0.1, rarest) / 1.5);
  const line = (name, key, more) => ({
    type: "line",
    name,
    symbolSize: 7,
    data: steps
      .filter((step) => step[key] >= least)
      .map((step) => [Math.log10(step.size), Math.log10(step[key]), step.size, step[key]]),
    ...more,
  });
  return {
    grid: { left: 84, right: 20, top: 56, bottom: 48 },
    xAxis: axis(`Job size (${unit}, log scale)`, logTicks(sizes, 1, Math.max(2, largest))),
    yAxis: upright("Share at this size or above (log scale)", {
      ...logTicks(shares, least, 1),
      nameGap: 66,
    }),
    tooltip: {
      formatter: ({ seriesName, value }) =>
        tip(seriesName, [`${percent(value[3])} at ${amount(value[2], unit)} or above`]),
    },
    series: [
      line("Jobs", "jobs", { symbol: "circle" }),
      line("Their time", "time", { symbol: "rect" }),
      line("Geometric mix", "geometric", { color: INK, lineStyle: { type: "dashed", width: 1.5 } }),
    ],
  };
};
