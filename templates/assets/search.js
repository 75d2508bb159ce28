// Search. The index is a script, loaded on first use, since a page opened from disk may not fetch.
{
  const MOST_SHOWN = 50;
  const form = document.querySelector(".search");
  const input = form.elements.q;
  const status = document.getElementById("found");
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("’", "'").toLowerCase();
  const element = (name, properties) => Object.assign(document.createElement(name), properties);

  let index;
  const loadIndex = () =>
    new Promise((onload, onerror) => {
      document.head.append(element("script", { src: form.dataset.root + form.dataset.index, onload, onerror }));
    }).then(() =>
      window.searchIndex.map(([folder, title, description, tags, words]) => {
        const fields = [words, description, tags, title].map(fold); // the later, the weightier
        return { folder, title, description, fields };
      }),
    );

  function matches(pages, terms) {
    const scored = pages.map((page) => {
      const weights = terms.map((term) => page.fields.findLastIndex((field) => field.includes(term)) + 1);
      return { ...page, score: weights.includes(0) ? 0 : weights.reduce((sum, weight) => sum + weight) };
    });
    return scored.filter((page) => page.score).sort((a, b) => b.score - a.score);
  }

  function entry({ folder, title, description }) {
    const [article, text, heading] = [element("article", { className: "entry" }), element("div"), element("h2")];
    heading.append(element("a", { href: `${form.dataset.root}${folder}index.html`, textContent: title }));
    text.append(heading, element("p", { textContent: description }));
    article.append(text);
    return article;
  }

  async function search() {
    const query = input.value;
    const terms = fold(query).match(/[^\s"“”,?!]+/g);
    let found = [];
    try {
      if (terms) found = matches(await (index ??= loadIndex()), terms);
    } catch {
      index = undefined;
      status.textContent = "The search index could not be loaded. Reload the page and try again.";
      return;
    }
    if (query !== input.value) return;
    const count = found.length === 1 ? "1 page matches" : `${found.length || "No"} pages match`;
    status.textContent = terms ? `${count}${found.length > MOST_SHOWN ? `; these are the best ${MOST_SHOWN}` : ""}.` : "";
    document.getElementById("results").replaceChildren(...found.slice(0, MOST_SHOWN).map(entry));
    history.replaceState(null, "", terms ? `?q=${encodeURIComponent(query)}` : location.pathname);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  input.addEventListener("input", search);
  input.value ||= new URLSearchParams(location.search).get("q") ?? "";
  if (input.value) search();
}
