// Brings a turn or a roll to the notice of a player who is looking at another part of the page.

import { isInSight } from "./thumbs.js";

const call = document.getElementById("call");
const heading = () => document.querySelector("#view h2");
const headingWatcher = new IntersectionObserver((changes) => {
  call.hidden = changes.at(-1).isIntersecting;
  if (call.hidden) headingWatcher.disconnect();
}, { threshold: 0.9 });

// The page does not scroll by itself, since a thumb may be on its way down. No cue ends the call.
export function callToTurn(cue) {
  headingWatcher.disconnect();
  call.hidden = true;
  call.textContent = cue;
  if (cue) headingWatcher.observe(heading());
}

export function showLead() {
  const wanted = [heading(), document.getElementById("new-roll")].filter(Boolean);
  if (!wanted.every(isInSight)) heading().scrollIntoView();
}

// A roll that the news would tell below the first screen also heads the turn, until the next move.
export function withNewRollOnTop(change) {
  const dice = () => document.querySelector("#view section > .dice");
  document.getElementById("new-roll")?.remove();
  const before = dice()?.outerHTML;
  change();
  if (!dice() || dice().outerHTML === before) return;
  const copy = Object.assign(document.createElement("div"), { id: "new-roll" });
  copy.append(...[...dice().parentElement.querySelectorAll(".lines, .dice")].reverse().map((each) => each.cloneNode(true)));
  heading().after(copy);
  // The copy has pushed the news down by its own height, which is about what the news will take.
  if (document.getElementById("news").getBoundingClientRect().top + scrollY < innerHeight) copy.remove();
}

call.addEventListener("click", () => {
  heading().scrollIntoView();
  heading().focus();
});
