// Shows a deck one slide at a time. A slide's address is its number, or the id of anything on it.
{
  const slides = [...document.querySelectorAll(".slide")];
  const steppers = document.querySelectorAll("[data-step]");
  const fullScreen = document.querySelector(".full-screen");
  let current = 0;

  function show(index) {
    current = Math.max(0, Math.min(index, slides.length - 1));
    slides.forEach((slide, other) => slide.classList.toggle("current", other === current));
    document.querySelector(".counter").textContent = `${current + 1} / ${slides.length}`;
    for (const button of steppers) button.ariaDisabled = !slides[current + Number(button.dataset.step)];
    scrollTo(0, 0);
  }

  function go(index) {
    show(index);
    history.replaceState(null, "", `#${current + 1}`);
  }

  function followAddress() {
    const named = [...document.querySelectorAll("[id]")].find(({ id }) => location.hash === `#${encodeURI(id)}`);
    show(slides.indexOf(named?.closest(".slide")));
  }

  // Shrinks a column until neither it nor a table, formula or code block in it overflows.
  function fit(column) {
    const boxes = [column, ...column.querySelectorAll("pre, .scroll, .equation, math[display='block']")];
    const overflows = () =>
      column.getBoundingClientRect().bottom > column.parentNode.getBoundingClientRect().bottom + 1 ||
      boxes.some((box) => box.scrollWidth > box.clientWidth + 1);
    const largest = Number(getComputedStyle(column).getPropertyValue("--largest")) || 1;
    for (let scale = largest; scale > 0.2; scale -= 0.05) {
      column.style.setProperty("--fit", scale);
      if (!overflows()) break;
    }
  }

  function fitAll() {
    document.querySelectorAll(".slide-text, .slide-figure").forEach(fit);
  }

  function toggleFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen?.();
  }

  const STEPS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1, End: Infinity, Home: -Infinity };
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    // A slider keeps its arrows, but a presenter's remote, which sends Page Up and Page Down, always turns.
    if (target.matches("input, select, textarea") && !key.startsWith("Page")) return;
    if (key === " " && target.matches("button, summary")) return;
    if (key === "f") toggleFullScreen();
    if (!(key in STEPS)) return;
    event.preventDefault();
    go(current + STEPS[key] * (key === " " && event.shiftKey ? -1 : 1));
  });

  let swipe;
  addEventListener("touchstart", (event) => {
    const box = event.target.closest("pre, .scroll, .equation");
    const isTaken = event.defaultPrevented || event.target.closest("input") || box?.scrollWidth > box?.clientWidth;
    swipe = isTaken || event.touches.length > 1 || visualViewport.scale > 1 ? undefined : event.touches[0];
  });
  addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!swipe) return;
    const [across, down] = [end.clientX - swipe.clientX, end.clientY - swipe.clientY];
    if (Math.abs(across) > Math.max(50, 2 * Math.abs(down))) go(current - Math.sign(across));
  });

  for (const button of steppers) button.addEventListener("click", () => go(current + Number(button.dataset.step)));
  fullScreen.addEventListener("click", toggleFullScreen);
  fullScreen.hidden = !document.fullscreenEnabled;
  addEventListener("hashchange", followAddress);
  for (const change of ["load", "resize", "toggle"]) addEventListener(change, fitAll, true);
  matchMedia("print").addEventListener("change", fitAll);
  document.body.classList.add("presenting");
  followAddress();
  fitAll();
}
