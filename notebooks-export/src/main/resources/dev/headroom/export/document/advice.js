// The figure of the advice: each change by what it does to large jobs and to the rest.
kinds.tradeOff = ({ points }) => {
  const units = [0, 1].map((index) => timeUnit(points[0].waits[index]));
  const looks = {
    Today: { color: INK, symbol: "diamond", symbolSize: 18, z: 4 },
    "Advised, free": { color: BLUE, symbol: "circle", symbolSize: 22, z: 3 },
    "Advised, with more GPUs": { color: "#a84300", symbol: "rect", symbolSize: 20, z: 3 },
    "Also tried, free": { color: GREY, symbol: "circle", symbolSize: 7 },
    "Also tried, with more GPUs": { color: ORANGE, symbol: "rect", symbolSize: 8 },
  };
  const place = ({ waits }) => waits.map((seconds, index) => seconds / units[index][1]);
  const [across, up] = place(points[0]);
  return {
    grid: { left: 64, right: 24, top: 40, bottom: 48 },
    xAxis: axis(`Mean wait of the other jobs (${units[0][0]})`, { min: 0, splitNumber: 4 }),
    yAxis: upright(`Mean wait of large jobs (${units[1][0]})`, { min: 0 }),
    tooltip: {
      formatter: ({ data: { point } }) =>
        tip(point.summary, [
          `Large jobs: ${duration(point.waits[1])}`,
          `The others: ${duration(point.waits[0])}`,
        ]),
    },
    series: Object.entries(looks)
      .filter(([kind]) => points.some((point) => point.kind === kind))
      .map(([kind, look]) => ({
        type: "scatter",
        name: kind,
        ...look,
        itemStyle: { opacity: 1, borderColor: "#fff" },
        label: {
          show: true,
          formatter: ({ data }) => data.point.label,
          ...(kind === "Today" ? { position: "top", color: INK } : { color: "#fff" }),
        },
        data: points
          .filter((point) => point.kind === kind)
          .map((point) => ({ value: place(point), point })),
        markLine:
          kind === "Today" ? guides(guide({ xAxis: across }, ""), guide({ yAxis: up }, "")) : null,
      })),
  };
};
