// This script typesets a page's maths, runs its lesson on request, and searches the course.

const site = new URL(".", document.currentScript.src);
const MAX_RESULTS = 12;

function make(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

for (const formula of document.querySelectorAll(".arithmatex")) {
  const displayMode = formula.tagName === "DIV";
  katex.render(formula.textContent, formula, { displayMode, throwOnError: false });
}

// The sandbox is loaded only when it is asked for, because it keeps the processor busy.
for (const place of document.querySelectorAll(".lesson")) {
  const address = new URL(`../index.html?scene=${place.dataset.scene}`, site);
  const button = make("button", { textContent: "Run the lesson here" });
  const link = make("a", { href: address, target: "_blank", textContent: "Run it in a new tab" });
  place.append(button, link);
  button.addEventListener("click", () => {
    const running = place.querySelector("iframe");
    button.textContent = running ? "Run the lesson here" : "Close the lesson";
    if (running) return running.remove();
    const frame = { src: address, name: "lesson", title: "The lesson", allow: "fullscreen" };
    place.append(make("iframe", frame));
    place.scrollIntoView();
  });
}

const query = document.getElementById("query");
const results = document.getElementById("results");
let searcher; // MkDocs's worker, which holds the index

function search() {
  results.hidden = query.value.trim() === "";
  // Punctuation would be taken for the operators of a query.
  searcher.postMessage({ query: query.value.replace(/[^\p{L}\p{N}_]+/gu, " ").trim() || "none" });
}

// A section is listed with the title of its page, which the list of chapters has.
function resultItem({ location, title }) {
  const href = new URL(location, site);
  const page = [...document.querySelectorAll("nav a")].find((a) => a.pathname === href.pathname);
  const where = page?.textContent ?? (location.startsWith("manual/") ? "Manual" : "Contents");
  const item = make("li");
  item.append(make("a", { href, textContent: where === title ? title : `${where}: ${title}` }));
  return item;
}

function showResults(found) {
  const sections = found.filter(({ location }) => location.includes("#")).slice(0, MAX_RESULTS);
  results.replaceChildren(...sections.map(resultItem));
  if (sections.length === 0) results.append(make("li", { textContent: "Nothing was found." }));
}

function startSearching() {
  searcher = new Worker(new URL("search/worker.js", site));
  searcher.postMessage({ init: true });
  searcher.addEventListener("message", ({ data }) => {
    if (data.results) showResults(data.results);
    if (!data.allowSearch) return;
    query.addEventListener("input", search);
    search();
  });
}

query.addEventListener("focus", startSearching, { once: true });
results.addEventListener("click", () => results.toggleAttribute("hidden", true));
