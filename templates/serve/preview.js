import { follow, patch, say } from "./live.js";

const element = (id) => document.getElementById(id);
const view = element("view"), search = element("search"), dialog = element("enlarged");
const news = element("news"), stage = element("stage");

function write(target, text) {
  if (target.textContent !== text) target.textContent = text; // or a live region says it again
}

// Search

const PAUSE = 400; // the count is told once the typing stops
let telling;

const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function filter() {
  const words = folded(search.value).split(/\s+/).filter(Boolean);
  const counts = [];
  for (const [noun, selector] of [["card", ".cards > article"], ["page", ".pages .rendering"]]) {
    const all = [...view.querySelectorAll(selector)];
    for (const each of all) {
      const lines = [...each.querySelectorAll("h3, .transcript p:not(.hint)")];
      const own = lines.map((line) => line.textContent.replace(/^Heading \d: |Picture: /g, ""));
      const problems = [...each.querySelectorAll(".mark")].map((mark) => mark.dataset.words);
      const text = folded([...own, each.dataset.files, ...problems].join(" "));
      each.hidden = !words.every((word) => text.includes(word));
    }
    const found = all.filter((each) => !each.hidden).length;
    if (found) counts.push(`${found} of ${all.length} ${noun}${all.length === 1 ? "" : "s"}`);
  }
  for (const whole of view.querySelectorAll("section, .pages > article")) {
    const matches = whole.querySelector(".cards > article:not([hidden]), .pages .rendering:not([hidden])");
    whole.hidden = words.length > 0 && !matches;
  }
  const verdict = counts.length ? `Found ${counts.join(" and ")}.` : "Nothing matches.";
  clearTimeout(telling);
  telling = setTimeout(tell, PAUSE, words.length ? verdict : "");
}

function tell(verdict) {
  const found = element("found");
  if (found.textContent === verdict) return;
  found.replaceChildren(Object.assign(document.createElement("p"), { textContent: verdict }));
}

search.addEventListener("input", () => {
  filter();
  if (view.getBoundingClientRect().top < 0) view.scrollIntoView();
});

// A link leads to its card even if the search has hidden it.
element("summary").addEventListener("click", ({ target }) => {
  if (target.hash && element(target.hash.slice(1)).closest("[hidden]")) {
    search.value = "";
    filter();
  }
});

// Enlargement

let enlarged; // its id, and its place among the others in case that id goes

const pictures = () => [...view.querySelectorAll(".rendering")];
const isShown = (rendering) => !rendering.closest("[hidden]");

function enlarge(rendering) {
  const section = rendering.closest("section");
  const index = [...section.querySelectorAll(".rendering")].indexOf(rendering);
  enlarged = { id: rendering.id, section: section.id, index };
  const article = rendering.closest("article");
  const picture = rendering.querySelector("img").cloneNode(); // lazy, so it asks for nothing yet
  picture.setAttribute("src", `${picture.getAttribute("src")}?large`);
  const words = rendering.querySelector(".transcript").cloneNode(true);
  const copies = article.querySelector(".copies");
  if (copies) words.prepend(Object.assign(paragraph(copies.textContent, "hint"), { lang: "en" }));
  showProblemsOf(article);
  stage.toggleAttribute("data-stale", article.hasAttribute("data-stale"));
  stage.classList.toggle("page", rendering.matches(".pages *"));
  patch(stage, picture.outerHTML + words.outerHTML);
  write(element("enlarged-name"), rendering.dataset.name);
  element("previous").ariaDisabled = !neighbour(-1);
  element("next").ariaDisabled = !neighbour(1);
}

function paragraph(textContent, className) {
  return Object.assign(document.createElement("p"), { textContent, className });
}

// The dialog covers the list of problems, so it repeats those that bear on its picture.
function showProblemsOf(article) {
  const marks = [...article.querySelectorAll(".mark"), ...article.closest("section").querySelectorAll(":scope > div > .mark")];
  const lines = marks.map((mark) => paragraph(mark.dataset.words, mark.classList[1]));
  if (article.hasAttribute("data-stale")) {
    // What stopped its whole piece may lie in another card, or in none.
    const causes = marks.some((mark) => mark.matches(".error")) ? [] : document.querySelectorAll("#problems > .error > :first-child");
    lines.push(...[...causes].map((cause) => paragraph(cause.textContent, "error")));
    lines.unshift(paragraph("This is the last good picture. It does not show your latest save.", "warning"));
  }
  patch(element("enlarged-problems"), lines.map((line) => line.outerHTML).join(""));
  element("enlarged-problems").hidden = !lines.length;
}

function neighbour(step) {
  const all = pictures().filter((each) => each.id === enlarged.id || isShown(each));
  return all[all.indexOf(element(enlarged.id)) + step];
}

function turn(step) {
  const next = neighbour(step);
  if (!next) return;
  enlarge(next);
  stage.scrollTo(0, 0);
}

function renewEnlarged() {
  const renamed = element(enlarged.section)?.querySelectorAll(".rendering")[enlarged.index];
  const rendering = element(enlarged.id) ?? renamed;
  if (rendering) enlarge(rendering);
  else dialog.close();
}

view.addEventListener("click", ({ target }) => {
  if (!target.closest(".rendering > button")) return;
  enlarge(target.closest(".rendering"));
  stage.before(news); // a screen reader hears nothing from outside a modal dialog
  news.replaceChildren();
  document.activeElement.blur(); // or closing would return there first
  dialog.showModal();
});
dialog.addEventListener("close", () => {
  news.replaceChildren(); // which would be said again
  element("summary").before(news);
  // A screen reader misses a focus that comes in the same instant as the page around it.
  setTimeout(() => {
    if (dialog.open || document.activeElement.closest("main")) return; // they have moved on
    const rendering = element(enlarged.id);
    (rendering && isShown(rendering) ? rendering.querySelector("button") : search).focus();
  }, 150);
});
dialog.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const isPanning = event.target === stage && stage.classList.contains("zoomed");
  if (step && !isPanning && !event.altKey && !event.metaKey) turn(step);
});
element("previous").addEventListener("click", () => turn(-1));
element("next").addEventListener("click", () => turn(1));
element("close").addEventListener("click", () => dialog.close());
element("zoom").addEventListener("click", ({ target }) => {
  target.ariaPressed = stage.classList.toggle("zoomed");
});

// Saves

let shown;

follow(() => "events", {
  view(latest) {
    const focused = document.activeElement;
    document.title = `Preview: ${latest.title}`;
    write(document.querySelector("h1"), latest.title);
    patch(element("summary"), latest.summary);
    patch(view, latest.html);
    filter();
    if (dialog.open) renewEnlarged();
    if (document.activeElement === document.body) focused.focus(); // moving a card drops it
    const now = latest.summary + latest.html;
    if (shown && shown !== now) say([`Updated. ${latest.verdict}.`]);
    shown = now;
  },
});
