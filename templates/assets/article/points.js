// Hover, tap or the arrow keys show a point's row, and light that row in the analysis's other plots.

for (const script of document.querySelectorAll("script[data-rows-of]")) {
  const table = JSON.parse(script.textContent);
  const columns = table.columns.map(([title, cells]) => [title, cells.split("\t")]);
  const selector = `figure[data-analysis="${CSS.escape(script.dataset.rowsOf)}"] .panel:has([data-rows])`;
  const plots = [...document.querySelectorAll(selector)].map((panel) => ({ panel, svg: panel.querySelector("svg") }));

  const pointsOf = (plot) =>
    (plot.points ??= [...plot.svg.querySelectorAll("[data-rows]")]
      .flatMap((layer) => {
        const rows = JSON.parse(layer.dataset.rows);
        return [...layer.firstElementChild.children].map((mark, i) => {
          const [x, y] = mark.cx ? [mark.cx.baseVal.value, mark.cy.baseVal.value] : mark.getAttribute("transform").match(/-?\d+/g).map(Number);
          return { x, y, row: rows[i] ?? i };
        });
      })
      .sort((a, b) => a.x - b.x || b.y - a.y));

  const describe = (row) =>
    columns.map(([title, cells], i) => (i ? `${title}: ${cells[row]}` : `${title} ${cells[row]}`.trim())).join("\n");

  const light = (source, point) => {
    if (source.current === point) return;
    for (const plot of plots) {
      plot.current = point && pointsOf(plot).find(({ row }) => row === point.row);
      plot.ring?.remove();
      plot.ring = plot.current && svgElement("circle", { class: "lit", cx: plot.current.x, cy: plot.current.y, r: 15 }, plot.svg);
      plot.tooltip.textContent = "";
    }
    if (!point) return;
    const { panel, svg, tooltip } = source;
    tooltip.textContent = describe(point.row);
    const scale = panel.clientWidth / svg.viewBox.baseVal.width;
    const above = point.y * scale - tooltip.offsetHeight - 16;
    tooltip.style.left = `${clamp(point.x * scale - tooltip.offsetWidth / 2, 0, panel.clientWidth - tooltip.offsetWidth)}px`;
    tooltip.style.top = `${above > -24 ? above : point.y * scale + 16}px`;
  };

  for (const plot of plots) {
    const { panel, svg } = plot;
    plot.tooltip = panel.appendChild(document.createElement("div"));
    setAttributes(plot.tooltip, { class: "tooltip", role: "status" });
    setAttributes(panel, { tabindex: 0, role: "application", "aria-label": table.hint });

    const pointAt = (event) => {
      const { x, y } = pointerPosition(svg, event);
      const distance = (point) => Math.hypot(point.x - x, point.y - y);
      const nearest = pointsOf(plot).reduce((best, point) => (distance(point) < distance(best) ? point : best));
      light(plot, distance(nearest) * svg.getScreenCTM().a < 30 ? nearest : undefined);
    };
    svg.addEventListener("pointermove", pointAt);
    svg.addEventListener("pointerdown", pointAt);
    // A tapped or clicked point stays lit, so that the reader can scroll to it in the other plots.
    svg.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse" && document.activeElement !== panel) light(plot, undefined);
    });
    panel.addEventListener("blur", () => light(plot, undefined));
    panel.addEventListener("keydown", (event) => {
      if (event.key === "Escape") panel.blur();
      const step = arrowStep(event);
      const points = pointsOf(plot);
      if (step) light(plot, points[clamp(points.indexOf(plot.current) + step, 0, points.length - 1)]);
    });
  }
}
