// Brings a page to life: draws the charts that can be seen, and sorts the tables.
function drawVisible(root) {
  for (const element of root.querySelectorAll(".chart")) {
    const drawnAt = echarts.getInstanceByDom(element)?.getWidth();
    if (
      !element.closest("details:not([open])") &&
      element.clientWidth > 0 &&
      drawnAt !== element.clientWidth
    ) {
      draw(element);
    }
  }
}

// Empty cells go last in either direction.
function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) {
    other.removeAttribute("aria-sort");
  }
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rows = [...body.rows].sort((upper, lower) => {
    const [left, right] = [upper.cells[heading.cellIndex], lower.cells[heading.cellIndex]];
    if (!left.textContent || !right.textContent) {
      return Number(!left.textContent) - Number(!right.textContent);
    }
    return left.dataset.order && right.dataset.order
      ? sign * (left.dataset.order - right.dataset.order)
      : sign * left.textContent.localeCompare(right.textContent, "en", { numeric: true });
  });
  body.append(...rows);
}

function unfold(hash) {
  document.getElementById(hash.slice(1))?.setAttribute("open", "");
}

// A browser leaves a focused heading where it is if any of it shows, even from under the first column.
function uncover(heading) {
  const first = heading.parentNode.cells[0];
  if (heading !== first) {
    const hidden = first.getBoundingClientRect().right - heading.getBoundingClientRect().left;
    heading.closest(".scroll").scrollLeft -= Math.max(0, hidden);
  }
}

for (const heading of document.querySelectorAll("th:has(button)")) {
  heading.addEventListener("click", () => sortBy(heading));
  heading.addEventListener("focusin", () => uncover(heading));
}
for (const section of document.querySelectorAll("details")) {
  section.addEventListener("toggle", () => drawVisible(section));
}
// A link to the present address changes no hash, and must still unfold its pool.
for (const link of document.querySelectorAll('a[href^="#"]')) {
  link.addEventListener("click", () => unfold(link.hash));
}
addEventListener("hashchange", () => unfold(location.hash));
addEventListener("resize", () => drawVisible(document));
matchMedia("print").addEventListener("change", () => drawVisible(document));
unfold(location.hash);
drawVisible(document);
