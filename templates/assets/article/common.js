// What the interactive figures share.

function svgElement(name, attributes, parent) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  setAttributes(element, attributes);
  parent.append(element);
  return element;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

// Converts between a plot's data and its SVG units.
function plotScales(svg) {
  const [left, top, right, bottom] = JSON.parse(svg.dataset.frame);
  const [x0, y1, x1, y0] = JSON.parse(svg.dataset.limits);
  return {
    left, top, right, bottom, x0, x1, y0, y1,
    x: (x) => left + ((x - x0) / (x1 - x0)) * (right - left),
    y: (y) => bottom - ((y - y0) / (y1 - y0)) * (bottom - top),
    dataY: (down) => y0 + ((bottom - down) / (bottom - top)) * (y1 - y0),
  };
}

function pointerPosition(svg, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
}

// The least-squares line through points, with their correlation.
function fitLine(x, y, weights = x.map(() => 1)) {
  const sum = (term) => weights.reduce((total, weight, i) => total + weight * term(i), 0);
  const meanX = sum((i) => x[i]) / sum(() => 1);
  const meanY = sum((i) => y[i]) / sum(() => 1);
  const xx = sum((i) => (x[i] - meanX) ** 2);
  const yy = sum((i) => (y[i] - meanY) ** 2);
  const xy = sum((i) => (x[i] - meanX) * (y[i] - meanY));
  return { meanX, meanY, slope: xy / xx, r: xy / Math.sqrt(xx * yy) };
}

// Shows a figure's controls, and makes its play button run `show` from 0 to 1. Returns what stops it.
function playable(figure, seconds, show) {
  const button = figure.querySelector("[data-pause]");
  const playLabel = button.textContent;
  let request = 0;
  const stop = () => {
    cancelAnimationFrame(request);
    request = 0;
    button.textContent = playLabel;
  };
  button.addEventListener("click", () => {
    if (request) return stop();
    const start = performance.now();
    const inStills = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const frame = () => {
      const progress = Math.min(1, (performance.now() - start) / 1000 / seconds);
      show(inStills ? Math.floor(progress * 6) / 6 : progress);
      if (progress < 1) request = requestAnimationFrame(frame);
      else stop();
    };
    button.textContent = button.dataset.pause;
    frame();
  });
  for (const part of figure.querySelectorAll(".controls, .needs-script")) part.hidden = false;
  figure.addEventListener("input", stop);
  return stop;
}

// How far an arrow key moves through a list, or undefined for any other key. It keeps the key from a deck of slides.
function arrowStep(event) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, End: Infinity, Home: -Infinity }[event.key];
  if (!step || event.altKey || event.metaKey) return undefined;
  event.preventDefault();
  event.stopPropagation();
  return step;
}

function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}
