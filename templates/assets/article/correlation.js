// The reader moves r, and the regression line swings between flat and the SD line.

for (const figure of document.querySelectorAll("figure[data-kind=correlation]")) {
  const { x, noise, r: start } = JSON.parse(figure.dataset.facts);
  const svg = figure.querySelector("svg");
  const scales = plotScales(svg);
  const marks = svg.querySelectorAll(".points circle");
  const [regression, sdLine] = ["line", "rival"].map((mark) => [...svg.querySelectorAll(`.${mark} path`)].pop());
  const slider = figure.querySelector("input");
  const [rOutput, shareOutput] = figure.querySelectorAll("output");
  const reach = 0.95 * Math.min(scales.x1, scales.y1);

  const draw = (path, slope) =>
    path.setAttribute("d", `M${scales.x(-reach)} ${scales.y(-reach * slope)}L${scales.x(reach)} ${scales.y(reach * slope)}`);

  const show = (target) => {
    const y = x.map((value, i) => target * value + Math.sqrt(1 - target ** 2) * noise[i]);
    const { r, slope } = fitLine(x, y);
    marks.forEach((mark, i) => mark.setAttribute("cy", scales.y(y[i])));
    draw(regression, slope);
    draw(sdLine, target < 0 ? -1 : 1);
    slider.value = target;
    rOutput.textContent = r.toFixed(2).replace("-0.00", "0.00").replace("-", "−");
    shareOutput.textContent = (r * r).toFixed(2);
  };

  playable(figure, 8, (progress) => show(2 * progress - 1));
  slider.addEventListener("input", () => show(Number(slider.value)));
  show(start);
}
