// Sends forms without leaving the page. It knows no rules.

import { callToTurn, showLead, withNewRollOnTop } from "./attention.js";
import { addBases, clashed, saved, showDrafts, typedIn, unfold } from "./drafts.js";
import { giveGridsOneTabStop } from "./grids.js";
import { follow, patch, say } from "./live.js";
import { putDown } from "./tabletop.js";
import { answered, isInSight, notingRewording, showNotTaken, steadily } from "./thumbs.js";

const view = document.getElementById("view");
const page = crypto.getRandomValues(new Uint32Array(2)).join("-");
const onTheirWay = new Map(); // each press, and its button
let lastMove = document.body.dataset.lastMove;
let version = -1;
let shown;
let sending = Promise.resolve();

function show(update) {
  if (update.version < version) return;
  version = update.version;
  if (update.html === shown) return;
  shown = update.html;
  const focused = document.activeElement;
  const heading = focused.closest("#view section")?.querySelector("h2");
  steadily(() => {
    withNewRollOnTop(() => patch(view, update.html));
    for (const button of onTheirWay.values()) button?.classList.add("waiting"); // news can outrun an answer
    showDrafts();
  });
  if (!focused.isConnected) heading?.focus();
  giveGridsOneTabStop();
}

async function post(body) {
  try {
    const response = await fetch("./", {
      method: "POST",
      body,
      headers: { Accept: "application/json", "Kitgen-Page": page },
      signal: AbortSignal.timeout?.(15000),
    });
    const isJson = response.headers.get("Content-Type").includes("json");
    return { ok: response.ok, ...(isJson ? await response.json() : { lines: [await response.text()] }) };
  } catch {
    return { lines: ["There was no answer. Look at the latest moves before you try again."] };
  }
}

// Where the news is out of sight, an answer also stands under what was pressed.
function tell(form, reply, isStep) {
  steadily(() => {
    for (const old of document.querySelectorAll("#reply, .answer")) old.remove();
    say(reply.lines);
    const isPlain = isStep && !form.matches(".fields"); // the turn's own panel shows what it did
    if (!form.isConnected || isPlain || isInSight(document.getElementById("news"))) return;
    const answer = Object.assign(document.createElement("div"), { className: "answer" });
    answer.append(...reply.lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
    answer.toggleAttribute("data-own");
    form.after(answer);
  });
  document.querySelector(".answer")?.scrollIntoView({ block: "nearest" });
  if (isStep && !form.isConnected) showLead();
}

async function send(form, submitter, typed, data) {
  const isInLead = form.closest("#view > :first-child");
  const reply = await post(new URLSearchParams(data));
  if (reply.view) show(reply.view);
  if (reply.move) putDown(form);
  if (reply.ok) saved(typed);
  else clashed(form, reply.clashes ?? {});
  submitter?.classList.remove("waiting");
  tell(form, reply, isInLead && reply.move);
  answered();
}

// The new code takes the old one's place, and nothing else moves.
async function renewAddress(form, data) {
  try {
    const response = await fetch(form.action, { method: "POST", body: new URLSearchParams(data) });
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    const invitation = form.closest("[name=invitation]");
    patch(invitation, fresh.getElementById(invitation.id).innerHTML);
    form.closest("details").open = false;
    invitation.querySelector(".renewed").focus();
    answered();
  } catch {
    tell(form, { lines: ["No new address came. Load this page again, and look under Seats."] });
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  event.preventDefault();
  const data = new FormData(form);
  if (submitter?.name) data.append(submitter.name, submitter.value);
  if (form.getAttribute("action") === "addresses") return renewAddress(form, data);
  addBases(form, data);
  const [press, typed] = [String(new URLSearchParams(data)), typedIn(form)];
  if (onTheirWay.has(press)) return showNotTaken((submitter ?? form).getBoundingClientRect().top);
  onTheirWay.set(press, submitter);
  submitter?.classList.add("waiting");
  submitter?.closest("[popover]")?.hidePopover();
  sending = sending
    .then(() => {
      addBases(form, data); // an earlier save of this form may have landed since
      return send(form, submitter, typed, data);
    })
    .finally(() => onTheirWay.delete(press));
});

view.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const fold = link && document.getElementById(link.hash.slice(1));
  if (!fold) return;
  event.preventDefault();
  unfold(fold);
  fold.parentElement.scrollIntoView();
  fold.querySelector("input:not([type=hidden])")?.focus({ preventScroll: true });
});

// With no answer to a clash left to give, the advice about it is out of date.
document.addEventListener("clashes-settled", () => {
  steadily(() => {
    for (const old of document.querySelectorAll("#reply, .answer")) old.remove();
    say(["The clash is settled."]);
  });
});

// Drafts are kept, so a document needs no tab of its own.
for (const link of document.querySelectorAll("a[target]")) link.removeAttribute("target");
giveGridsOneTabStop();
follow(() => `events?page=${page}&since=${lastMove}`, {
  open: () => (version = -1), // a server that was started again counts afresh
  view: (update) => (onTheirWay.size ? show(update) : notingRewording(() => show(update))),
  closed: (reason) => say([reason]),
  moves({ last, sentences, cue, is_new: isCueNew }) {
    lastMove = last;
    if (isCueNew || !cue) callToTurn(cue);
    steadily(() => say(sentences));
  },
});
