// The figures of a plan.
kinds.scenarios = ({ bars }, element) => {
  element.style.height = `${Math.max(200, 110 + 44 * bars.length)}px`;
  const [unit, size] = timeUnit(Math.max(...bars.flatMap(({ values }) => values)));
  const column = (index) => bars.map(({ values }, row) => [values[index] / size, row]);
  const drawn = bars.filter(({ values }) => values[2] < values[3]);
  const labelWidth = Math.min(180, element.clientWidth / 3);
  return {
    grid: { left: labelWidth + 16, right: 20, top: 56, bottom: 48 },
    xAxis: axis(`95% wait at most (${unit})`, { min: 0, splitNumber: 4 }),
    yAxis: names(
      bars.map(({ scenario }) => scenario),
      labelWidth,
    ),
    tooltip: {
      trigger: "axis",
      axisPointer: { type: "shadow" },
      formatter: ([{ dataIndex }]) => {
        const [mean, p95, low, high] = bars[dataIndex].values;
        return tip(bars[dataIndex].scenario, [
          `95% wait at most: ${duration(p95)}`,
          ...(low < high ? [`Range: ${duration(low)} to ${duration(high)}`] : []),
          `Mean: ${duration(mean)}`,
        ]);
      },
    },
    series: [
      {
        type: "bar",
        name: "95% wait at most",
        color: "#9ccdea",
        barMaxWidth: 24,
        data: column(1),
      },
      ...drawn.map((bar) => ({
        type: "line",
        name: "Range",
        color: INK,
        symbol: "rect",
        symbolSize: [2, 12],
        tooltip: { show: false },
        data: [2, 3].map((index) => [bar.values[index] / size, bars.indexOf(bar)]),
      })),
    ],
  };
};

kinds.sizing = ({ unit, figure, target, today, answer, points }) => {
  const delays = [target, ...points.map((point) => point[1])].map((delay) => Math.max(1, delay));
  return {
    xAxis: axis(`Capacity (${unit})`, {
      min: Math.floor(0.97 * Math.min(today, ...points.map(([capacity]) => capacity))),
      max: Math.ceil(1.03 * Math.max(today, ...points.map(([capacity]) => capacity))),
    }),
    yAxis: upright(`Wait, ${figure} (log scale)`, {
      ...delayScale(Math.max(...delays), Math.max(1, Math.min(...delays) / 3)),
      nameGap: 54,
    }),
    tooltip: {
      formatter: ({ dataIndex }) => {
        const [capacity, delay, low, high] = points[dataIndex];
        return tip(amount(capacity, unit), [
          `${figure}:  ${duration(delay)}`,
          ...(low < high ? [`Range: ${duration(low)} to ${duration(high)}`] : []),
        ]);
      },
    },
    series: {
      type: "line",
      color: BLUE,
      symbol: "circle",
      symbolSize: ([capacity]) => (capacity === answer ? 16 : 6),
      data: points.map(([capacity, delay]) => [capacity, delayPlace(delay)]),
      markLine: guides(
        guide(
          { yAxis: delayPlace(target) },
          `Target: ${duration(target)}${answer === null ? ", not met" : ""}`,
        ),
        guide({ xAxis: today }, "Today", "end"),
      ),
    },
  };
};

kinds.waitMap = ({ unit, cells, marks }, element) => {
  const [sizes, lengths] = [0, 1].map((index) => [...new Set(cells.map((cell) => cell[index]))]);
  const brief = (seconds) => {
    const [name, size] = timeUnit(seconds);
    return `${number(seconds / size, seconds < 100 * size ? 2 : 3)} ${name.replace("days", "d")}`;
  };
  return {
    grid: { left: 68, right: 4, top: 8, bottom: 48 },
    xAxis: axis("Length of the job", {
      type: "category",
      data: lengths.map(brief),
      axisLabel: { interval: 0 },
    }),
    yAxis: upright(`Size (${unit})`, {
      type: "category",
      data: sizes.map((size) => number(size, 9)),
      nameGap: 50,
    }),
    visualMap: {
      show: false,
      dimension: 2,
      min: delayPlace(60),
      max: delayPlace(604800),
      inRange: { color: ["#f4f9fc", "#ffe3a3", "#f2935c"] },
    },
    tooltip: {
      formatter: ({ dataIndex }) => {
        const [size, length, median, p90, slowdown, cutShort] = cells[dataIndex];
        return tip(`${amount(size, unit)} for ${duration(length)}`, [
          marks[dataIndex] ? "Not safe" : "Safe",
          `Median wait: ${duration(median)}`,
          `9 times in 10 within: ${duration(p90)}`,
          `Times its length: ${number(slowdown)}`,
          `Tries cut short: ${cutShort}`,
        ]);
      },
    },
    series: {
      type: "heatmap",
      label: {
        show: true,
        color: INK,
        fontSize: element.clientWidth < 440 ? 10 : 12,
        formatter: ({ dataIndex }) => `${brief(cells[dataIndex][3])}${marks[dataIndex]}`,
      },
      data: cells.map(([size, length, , p90], index) => ({
        value: [lengths.indexOf(length), sizes.indexOf(size), delayPlace(p90)],
        itemStyle: marks[index] ? { borderColor: INK, borderWidth: 2 } : {},
      })),
    },
  };
};
