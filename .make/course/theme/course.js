// This script typesets a page's maths, runs its lesson on request, and searches the course.

/** @typedef {{location: string, title: string}} Section one result of a search */

/** @type {{render(tex: string, place: Element, options: object): void}} */
const katex = Reflect.get(window, "katex");
const site = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
const query = /** @type {HTMLInputElement} */ (document.getElementById("query"));
const results = /** @type {HTMLElement} */ (document.getElementById("results"));
const MAX_RESULTS = 12;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/**
 * The sandbox is loaded only when it is asked for, because it keeps the processor busy.
 * @param {Element} place
 */
function offerLesson(place) {
  const { href } = new URL(`../index.html?scene=${place.getAttribute("data-scene")}`, site);
  const button = make("button", { textContent: "Run the lesson here" });
  place.append(button, make("a", { href, target: "_blank", textContent: "Run it in a new tab" }));
  button.addEventListener("click", () => {
    const running = place.querySelector("iframe");
    button.textContent = running ? "Run the lesson here" : "Close the lesson";
    if (running) return running.remove();
    place.append(
      make("iframe", { src: href, name: "lesson", title: "The lesson", allow: "fullscreen" }),
    );
    place.scrollIntoView();
  });
}

/**
 * A section is listed with the title of its page, which the list of chapters has.
 * @param {Section} section
 */
function resultItem({ location, title }) {
  const { href, pathname } = new URL(location, site);
  const chapters = document.querySelector("nav")?.querySelectorAll("a") ?? [];
  const page = [...chapters].find((link) => link.pathname === pathname);
  const where = page?.textContent ?? (location.startsWith("manual/") ? "Manual" : "Contents");
  const item = make("li", {});
  item.append(make("a", { href, textContent: where === title ? title : `${where}: ${title}` }));
  return item;
}

/** @param {Section[]} found */
function showResults(found) {
  const sections = found.filter(({ location }) => location.includes("#")).slice(0, MAX_RESULTS);
  results.replaceChildren(...sections.map(resultItem));
  if (sections.length === 0) results.append(make("li", { textContent: "Nothing was found." }));
}

// MkDocs's worker holds the index, which is loaded only once the reader wants to search.
function startSearching() {
  const searcher = new Worker(new URL("search/worker.js", site));
  function search() {
    // Punctuation would be taken for the operators of a query.
    const words = query.value.replace(/[^\p{L}\p{N}_]+/gu, " ").trim();
    results.hidden = words === "";
    if (words) searcher.postMessage({ query: words });
  }
  searcher.postMessage({ init: true });
  searcher.addEventListener("message", ({ data }) => {
    if (data.results) showResults(data.results);
    if (!data.allowSearch) return;
    query.addEventListener("input", search);
    search();
  });
}

for (const formula of document.querySelectorAll(".arithmatex")) {
  const displayMode = formula.tagName === "DIV";
  katex.render(formula.textContent ?? "", formula, { displayMode, throwOnError: false });
}
for (const place of document.querySelectorAll(".lesson")) offerLesson(place);
query.addEventListener("focus", startSearching, { once: true });
results.addEventListener("click", () => results.toggleAttribute("hidden", true));
