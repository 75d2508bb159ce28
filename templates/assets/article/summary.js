// Pointing at or focusing a number of R's summary shows its entry in the glossary.

for (const summary of document.querySelectorAll(".r-summary")) {
  const numbers = [...summary.querySelectorAll("pre [data-role]")];
  const box = summary.querySelector(".explanation");
  let current;

  const explain = (number) => {
    const title = summary.querySelector(`dt[data-explains="${number?.dataset.role}"]`);
    if (!title || number === current) return;
    current?.classList.remove("current");
    (current = number).classList.add("current");
    const heading = document.createElement("strong");
    const term = number.dataset.term ? ` (${number.dataset.term})` : "";
    heading.textContent = `${title.textContent}${term}: ${number.textContent.trim()}. `;
    box.replaceChildren(heading, ...title.nextElementSibling.cloneNode(true).childNodes);
    box.classList.add("active");
  };

  // One stop for the Tab key; the arrows move within.
  numbers.forEach((number, i) => (number.tabIndex = i ? -1 : 0));
  for (const type of ["pointerover", "focusin"]) summary.addEventListener(type, (event) => explain(event.target));
  summary.querySelector("pre").addEventListener("keydown", (event) => {
    const at = numbers.indexOf(event.target);
    const step = at >= 0 && arrowStep(event);
    if (!step) return;
    const next = numbers[clamp(at + step, 0, numbers.length - 1)];
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });
  box.hidden = false;
}
