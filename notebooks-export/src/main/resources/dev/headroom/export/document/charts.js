// What all figures share. A page's own script adds a function to `kinds` for each kind of figure.
const kinds = {};

// Okabe and Ito's palette. Lines also differ by their markers, so colour never stands alone.
const BLUE = "#0072b2";
const ORANGE = "#e69f00";
const GREEN = "#009e73";
const RED = "#d55e00";
const INK = "#1c2430";
const GREY = "#8a93a0";
const PALETTE = [BLUE, ORANGE, GREEN, RED, "#cc79a7", "#56b4e9", "#7a6a00", GREY];
const MARKERS = [
  "circle",
  "rect",
  "triangle",
  "diamond",
  "emptyCircle",
  "emptyRect",
  "emptyTriangle",
  "emptyDiamond",
];

function number(value, digits = 3) {
  return value.toLocaleString("en-US", { maximumSignificantDigits: digits });
}

// Takes a unit in the plural.
function amount(value, unit, digits = 7) {
  const text = number(value, digits);
  return `${text} ${text === "1" ? unit.replace(/s$/, "") : unit}`;
}

// The name and the seconds of the unit that suits a length of time.
function timeUnit(seconds) {
  const units = [
    ["days", 259200, 86400],
    ["h", 7200, 3600],
    ["min", 120, 60],
  ];
  const [name, , size] = units.find(([, from]) => seconds >= from) ?? ["s", 0, 1];
  return [name, size];
}

function duration(seconds) {
  const [name, size] = timeUnit(seconds);
  return `${number(seconds / size)} ${name}`;
}

// A tooltip is built from text nodes, so that a name can never become markup.
function tip(title, lines) {
  const box = document.createElement("div");
  box.style.cssText = "max-width: 260px; white-space: normal";
  box.appendChild(document.createElement("strong")).textContent = title;
  for (const line of lines) {
    box.appendChild(document.createElement("div")).textContent = line;
  }
  return box;
}

function axis(name, more = {}) {
  return {
    type: "value",
    name,
    nameLocation: "middle",
    nameGap: 28,
    nameTextStyle: { color: INK },
    axisLine: { onZero: false },
    splitLine: { lineStyle: { color: "#e9ecf0" } },
    ...more,
    axisLabel: { hideOverlap: true, ...more.axisLabel },
  };
}

function upright(name, more = {}) {
  return axis(name, { nameGap: 46, ...more });
}

// An axis whose values are logarithms, with ticks at chosen places: pairs of a value and its label.
function logTicks(ticks, least, most) {
  const inside = ticks.filter(([value]) => value >= least && value <= most);
  const customValues = inside.map(([value]) => Math.log10(value));
  const formatter = (place) =>
    inside[customValues.findIndex((value) => Math.abs(value - place) < 1e-6)]?.[1] ?? "";
  return {
    min: Math.log10(least),
    max: Math.log10(most),
    axisTick: { customValues },
    axisLabel: { customValues, formatter },
  };
}

// Delays from a second up, on a log scale. Shorter ones are drawn as a second.
function delayScale(longest, shortest = 1) {
  const ticks = [
    [1, "≤1 s"],
    [10, "10 s"],
    [60, "1 min"],
    [600, "10 min"],
    [3600, "1 h"],
    [21600, "6 h"],
    [86400, "1 d"],
    [604800, "7 d"],
    [2592000, "30 d"],
    [31536000, "1 y"],
  ];
  return logTicks(ticks, shortest, Math.max(60, 1.5 * longest));
}

function delayPlace(seconds) {
  return Math.log10(Math.max(1, seconds));
}

// Some logs count seconds from an origin of their own, and their dates would mean nothing.
function clock(startMs, endMs) {
  if (startMs > Date.UTC(1980, 0)) {
    return {
      axis: axis("Time (UTC)", {
        type: "time",
        min: startMs,
        max: endMs,
        splitNumber: 4,
        splitLine: { show: false },
        axisLabel: { formatter: { year: "{yyyy}", month: "{MMM} {d}", day: "{MMM} {d}" } },
      }),
      place: (ms) => ms,
      spell: (ms) => new Date(ms).toISOString().slice(0, 16).replace("T", " "),
    };
  }
  const [unit, seconds] = timeUnit((endMs - startMs) / 1000);
  const size = 1000 * seconds;
  return {
    axis: axis(`Time on the log's clock (${unit})`, {
      min: startMs / size,
      max: endMs / size,
      splitLine: { show: false },
      axisLabel: { showMinLabel: false, showMaxLabel: false },
    }),
    place: (ms) => ms / size,
    spell: (ms) => `${number(ms / size, 6)} ${unit}`,
  };
}

// A tooltip shows the nearest point, so each step gets one at both of its ends. Point i is of step i >> 1.
function bothEnds(steps, end) {
  return steps.flatMap((step, index) => {
    const next = steps[index + 1]?.[0] ?? end;
    return [step, [next - Math.min(1, (next - step[0]) / 2), ...step.slice(1)]];
  });
}

function guide(place, text, position = "insideEndTop") {
  return { ...place, label: { formatter: () => text, position, color: INK, rotate: 0 } };
}

function guides(...data) {
  return { silent: true, symbol: "none", lineStyle: { color: INK, type: "dashed" }, data };
}

// An axis of names, which are wrapped and never cut. The grid has to leave it the width and 16 more.
function names(data, width) {
  const hasLongWord = data.some((name) => name.split(/\s/).some((word) => 7 * word.length > width));
  return {
    type: "category",
    inverse: true,
    data,
    axisLabel: { width, overflow: hasLongWord ? "breakAll" : "break", lineHeight: 14, interval: 0 },
  };
}

// Menus above a chart: each is a label, its options as pairs of a value and its text, and the value to start with.
function choices(element, menus) {
  let bar = element.parentNode.querySelector(".choices");
  if (!bar) {
    bar = document.createElement("div");
    bar.className = "choices";
    for (const [text, options, chosen] of menus) {
      const label = bar.appendChild(document.createElement("label"));
      label.append(`${text} `);
      const menu = label.appendChild(document.createElement("select"));
      menu.append(
        ...options.map(([value, name]) => new Option(name, value, false, value === chosen)),
      );
      menu.addEventListener("change", () => draw(element));
    }
    element.before(bar);
  }
  return [...bar.querySelectorAll("select")].map((menu) => Number(menu.value));
}

// How far down the legend reaches as it wraps at this width, with a gap under it.
function legendBottom({ legend, series }, width) {
  let rows = 0;
  let used = width;
  for (const name of new Set(
    [series]
      .flat()
      .map((one) => one.name)
      .filter(Boolean),
  )) {
    const length =
      (legend?.itemWidth ?? 25) + 18 + echarts.format.getTextRect(name, "12px system-ui").width;
    if (used + length > width) {
      rows++;
      used = 0;
    }
    used += length;
  }
  return rows === 0 ? 0 : 20 + 25 * rows;
}

// A chart is made anew each time, since a tooltip that is showing would outlive its series.
function draw(element) {
  const option = kinds[element.dataset.kind](JSON.parse(element.dataset.figure), element);
  const selected = echarts.getInstanceByDom(element)?.getOption().legend[0].selected;
  const grids = [option.grid ?? { left: 72, right: 20, top: 40, bottom: 48 }].flat();
  const lowered = Math.max(0, legendBottom(option, element.clientWidth) - grids[0].top);
  echarts.dispose(element);
  echarts.init(element, null, { renderer: "svg" }).setOption({
    animation: false,
    useUTC: true,
    color: PALETTE,
    textStyle: { fontFamily: "system-ui, sans-serif" },
    ...option,
    grid: grids.map((grid) => ({ ...grid, top: grid.top + lowered })),
    legend: { top: 4, left: 0, itemGap: 10, selected, ...option.legend },
    tooltip: { confine: true, ...option.tooltip },
  });
}
