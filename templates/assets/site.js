// The theme switch, copy buttons and the table of contents.

for (const button of document.querySelectorAll(".theme-switch")) {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const showState = () => button.setAttribute("aria-pressed", isDark());
  button.addEventListener("click", () => {
    // Switching back to the system's theme follows the system again.
    dataset.theme = isDark() !== system.matches ? "" : system.matches ? "light" : "dark";
    showState();
    try {
      localStorage.setItem("theme", dataset.theme);
    } catch {
      // With storage blocked, the choice lasts for this page.
    }
  });
  system.addEventListener("change", showState);
  showState();
}

for (const block of document.querySelectorAll("div.code:has(> pre > code)")) {
  const code = block.querySelector("code");
  const button = Object.assign(document.createElement("button"), { type: "button", className: "copy", textContent: "Copy" });
  button.setAttribute("aria-live", "polite");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
  block.append(button);
}

for (const contents of document.querySelectorAll(".contents")) {
  const links = [...contents.querySelectorAll("a")];
  const headings = links.map((link) => document.getElementById(link.getAttribute("href").slice(1)));
  const inMargin = matchMedia("screen and (min-width: 76rem)");
  const openInMargin = () => (contents.querySelector("details").open = inMargin.matches);
  const markCurrent = () => {
    const current = headings.findLastIndex((heading) => heading?.getBoundingClientRect().top < innerHeight / 3);
    links.forEach((link, index) => (link.ariaCurrent = index === current ? "location" : null));
  };
  inMargin.addEventListener("change", openInMargin);
  addEventListener("scroll", markCurrent, { passive: true });
  openInMargin();
  markCurrent();
}
