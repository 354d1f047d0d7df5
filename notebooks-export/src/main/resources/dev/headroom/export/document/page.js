// Brings a page to life: draws the charts that can be seen, and fits and sorts the tables.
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

// A table that is wider than the page shows each row as a card, so that no figure is out of view.
function stackWideTables(root) {
  for (const box of root.querySelectorAll(".scroll")) {
    if (box.closest("details:not([open])")) {
      continue;
    }
    box.classList.remove("stacked");
    if (box.scrollWidth > box.clientWidth) {
      const headings = [...box.querySelectorAll("th")].map((heading) => heading.textContent);
      for (const cell of box.querySelectorAll("td")) {
        cell.dataset.heading = headings[cell.cellIndex];
      }
      box.classList.add("stacked");
    }
  }
}

function layOut(root) {
  stackWideTables(root);
  drawVisible(root);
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

for (const heading of document.querySelectorAll("th:has(button)")) {
  heading.addEventListener("click", () => sortBy(heading));
}
for (const section of document.querySelectorAll("details")) {
  section.addEventListener("toggle", () => layOut(section));
}
// A link to the present address changes no hash, and must still unfold its pool.
for (const link of document.querySelectorAll('a[href^="#"]')) {
  link.addEventListener("click", () => unfold(link.hash));
}
addEventListener("hashchange", () => unfold(location.hash));
addEventListener("resize", () => layOut(document));
matchMedia("print").addEventListener("change", () => layOut(document));
unfold(location.hash);
layOut(document);
