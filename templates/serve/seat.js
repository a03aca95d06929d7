// Sends forms without leaving the page, and walks a board with the arrow keys. It knows no rules.

import { follow, patch, say } from "./live.js";

const view = document.getElementById("view");
const page = crypto.getRandomValues(new Uint32Array(2)).join("-");
let lastMove = document.body.dataset.lastMove;
let version = -1;
let sending = Promise.resolve();

function show(update) {
  if (update.version < version) return;
  version = update.version;
  const focused = document.activeElement;
  const heading = focused.closest("#view section")?.querySelector("h2");
  patch(view, update.html);
  if (!focused.isConnected) heading?.focus();
  giveGridsOneTabStop();
}

async function send(form, body) {
  let response, reply;
  try {
    response = await fetch("./", {
      method: "POST",
      body,
      headers: { Accept: "application/json", "Kitgen-Page": page },
      signal: AbortSignal.timeout?.(15000),
    });
    const isJson = response.headers.get("Content-Type").includes("json");
    reply = isJson ? await response.json() : { lines: [await response.text()] };
  } catch {
    say(["There was no answer. Look at the latest moves before you try again."]);
    return;
  }
  if (reply.view) show(reply.view);
  if (response.ok) form.reset();
  document.getElementById("reply")?.remove();
  if (form.id === "prompt") {
    const lines = reply.lines.map((textContent) => Object.assign(document.createElement("p"), { textContent }));
    document.getElementById("answer").replaceChildren(...lines);
  }
  say(reply.lines);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target: form, submitter } = event;
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.append(submitter.name, submitter.value);
  sending = sending.then(() => send(form, body));
});

function giveGridsOneTabStop() {
  for (const grid of view.querySelectorAll("[role=grid]")) {
    const cells = [...grid.querySelectorAll("button")];
    const stop =
      cells.find((cell) => cell === document.activeElement) ??
      grid.querySelector("[tabindex='0']") ??
      cells[0];
    for (const cell of cells) {
      const index = cell === stop ? "0" : "-1";
      if (cell.getAttribute("tabindex") !== index) cell.setAttribute("tabindex", index);
    }
  }
}

view.addEventListener("focusin", giveGridsOneTabStop);
view.addEventListener("keydown", (event) => {
  const grid = event.target.closest("[role=grid]");
  if (!grid || event.altKey || event.metaKey || event.shiftKey) return;
  const rows = [...grid.rows].slice(1).map((row) => [...row.querySelectorAll("button")]);
  const row = rows.findIndex((cells) => cells.includes(event.target));
  const column = rows[row].indexOf(event.target);
  const target = {
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    Home: [event.ctrlKey ? 0 : row, 0],
    End: [event.ctrlKey ? rows.length - 1 : row, rows[row].length - 1],
  }[event.key];
  if (!target) return;
  event.preventDefault();
  rows[target[0]]?.[target[1]]?.focus();
});

giveGridsOneTabStop();
follow(() => `events?page=${page}&since=${lastMove}`, {
  open: () => (version = -1), // a server that was started again counts afresh
  view: show,
  moves({ last, sentences }) {
    lastMove = last;
    say(sentences);
  },
});
