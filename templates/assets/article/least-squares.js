// The reader moves a line by its two ends, and sees its squared residuals beside those of the best line.

for (const figure of document.querySelectorAll("figure[data-kind=least-squares]")) {
  const { x, y, weights, trial } = JSON.parse(figure.dataset.facts);
  const svg = figure.querySelector("svg");
  const scales = plotScales(svg);
  const best = fitLine(x, y, weights);
  const ends = [0.12, 0.88].map((share) => scales.x0 + share * (scales.x1 - scales.x0));
  const through = (height, slope) => ends.map((end) => height + slope * (end - best.meanX));
  const lineOf = ([left, right]) => (at) => left + ((right - left) * (at - ends[0])) / (ends[1] - ends[0]);
  const sumOfSquares = (line) => x.reduce((sum, at, i) => sum + weights[i] * (y[i] - line(at)) ** 2, 0);
  const bestHeights = through(best.meanY, best.slope);
  const least = sumOfSquares(lineOf(bestHeights));
  const meanWeight = weights.reduce((sum, weight) => sum + weight) / weights.length;

  // A nested SVG clips the moving marks to the frame.
  const [width, height] = [scales.right - scales.left, scales.bottom - scales.top];
  const viewBox = `${scales.left} ${scales.top} ${width} ${height}`;
  const stage = svgElement("svg", { x: scales.left, y: scales.top, width, height, viewBox }, svg);
  const [squares, errors, yours] = ["squares", "errors", "highlight"].map((mark) =>
    stage.appendChild([...svg.querySelectorAll(`.${mark}`)].pop()).firstElementChild,
  );
  const handles = ends.map((end) => svgElement("circle", { class: "handle", cx: scales.x(end), r: 16 }, svg));
  const sliders = [...figure.querySelectorAll("input")];
  const bars = figure.querySelectorAll(".bar");
  const outputs = figure.querySelectorAll("output");
  const figures = (value) =>
    value.toLocaleString("en", { minimumSignificantDigits: 4, maximumSignificantDigits: 4, notation: value > 1e12 || value < 1e-5 ? "scientific" : "standard" });
  let heights;

  const show = (next) => {
    heights = next;
    const line = lineOf(heights);
    const drops = x.map((at, i) => [scales.x(at), scales.y(y[i]), scales.y(line(at)) - scales.y(y[i])]);
    const square = ([across, down, drop], i) => {
      const side = drop * Math.sqrt(weights[i] / meanWeight);
      const sideways = Math.abs(side) * (x[i] > best.meanX ? -1 : 1);
      return `M${across} ${down}v${side}h${sideways}v${-side}z`;
    };
    squares.setAttribute("d", drops.map(square).join(""));
    errors.setAttribute("d", drops.map(([across, down, drop]) => `M${across} ${down}v${drop}`).join(""));
    yours.setAttribute("d", `M${scales.left} ${scales.y(line(scales.x0))}L${scales.right} ${scales.y(line(scales.x1))}`);
    const sum = sumOfSquares(line);
    [sum, least].forEach((value, i) => {
      outputs[i].textContent = figures(value);
      bars[i].style.setProperty("--share", value / Math.max(sum, 4 * least));
      handles[i].setAttribute("cy", clamp(scales.y(heights[i]), scales.top, scales.bottom));
      sliders[i].value = (100 * (heights[i] - scales.y0)) / (scales.y1 - scales.y0);
    });
  };
  const moveEnd = (end, height) => show(heights.map((old, i) => (i === end ? height : old)));

  const swing = (0.6 * (scales.y1 - scales.y0)) / (scales.x1 - scales.x0);
  const stop = playable(figure, 7, (progress) =>
    show(through(best.meanY, best.slope - (progress < 1) * swing * Math.cos(1.5 * Math.PI * progress))),
  );
  figure.querySelector("[data-best]").addEventListener("click", () => {
    stop();
    show(bestHeights);
  });
  sliders.forEach((slider, end) =>
    slider.addEventListener("input", () => moveEnd(end, scales.y0 + (slider.value / 100) * (scales.y1 - scales.y0))),
  );

  let held;
  const drag = (event) => {
    if (held !== undefined) moveEnd(held, clamp(scales.dataY(pointerPosition(svg, event).y), scales.y0, scales.y1));
  };
  svg.parentElement.classList.add("draggable");
  svg.addEventListener("pointerdown", (event) => {
    const at = pointerPosition(svg, event);
    const end = Number(at.x > (scales.left + scales.right) / 2);
    const reach = Math.hypot(at.x - handles[end].cx.baseVal.value, at.y - handles[end].cy.baseVal.value);
    // A finger away from the handles scrolls the page.
    if (event.pointerType === "touch" && reach * svg.getScreenCTM().a > 36) return;
    held = end;
    stop();
    svg.setPointerCapture(event.pointerId);
    drag(event);
  });
  svg.addEventListener("pointermove", drag);
  svg.addEventListener("lostpointercapture", () => (held = undefined));
  svg.addEventListener("touchstart", (event) => held !== undefined && event.preventDefault(), { passive: false });
  show(through(...trial));
}
