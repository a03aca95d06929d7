// What is typed or chosen and not yet sent. It outlasts a change of the page, and a reload.
// A draft has its `value` and `label`, what its field `was` when the typing began, and the note of
// any `clash`.

const FIELDS = "input:not([type=hidden], [type=radio]), textarea, select";
const PREFIX = `draft ${document.body.dataset.drafts} `;
const drafts = new Map();
const ownSaves = new Map(); // the drafts that this page has saved, while they stand
const stranded = document.getElementById("stranded");

function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // It is full or forbidden, so drafts last only as long as the page.
  }
}

function keep(id, draft) {
  if (draft) drafts.set(id, draft);
  else drafts.delete(id);
  withStorage((s) => (draft ? s.setItem(PREFIX + id, JSON.stringify(draft)) : s.removeItem(PREFIX + id)));
}

function savedValue(field) {
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
}

function baseOf(field) {
  return field.form.elements[field.name.replace(/^set\./, "was.")].value;
}

function newDraft(field) {
  const fold = field.closest("details")?.querySelector("summary").textContent;
  const label = [fold, field.labels[0].textContent].filter(Boolean).join(". ");
  return { was: baseOf(field), isChoice: Boolean(field.options), label };
}

// A save that is undone is a draft again, since its writer may only have meant to mend a word.
function recoverUndoneSaves() {
  for (const [id, save] of ownSaves) {
    const field = document.getElementById(id);
    if (field && savedValue(field) === save.value) continue;
    ownSaves.delete(id);
    if (!field || savedValue(field) !== save.was) continue;
    keep(id, { ...newDraft(field), value: drafts.get(id)?.value ?? save.value });
  }
}

const strandedIds = () => [...drafts.keys()].filter((id) => !document.getElementById(id));

function showStranded() {
  const lines = strandedIds().map((id) => `${drafts.get(id).label}: ${drafts.get(id).value}`);
  const list = stranded.querySelector("ul");
  stranded.hidden = !lines.length;
  if (list.textContent === lines.join("")) return;
  list.replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
}

// Call this after each change of the page.
export function showDrafts() {
  const hadClash = document.querySelector(".clash");
  recoverUndoneSaves();
  for (const [id, draft] of drafts) {
    const field = document.getElementById(id);
    const isOffered = field?.options && [...field.options].some((o) => o.value === draft.value);
    if ((draft.isChoice && !isOffered) || (field && draft.value === savedValue(field))) keep(id, null);
  }
  for (const field of document.querySelectorAll(FIELDS)) {
    const draft = drafts.get(field.id);
    const value = draft?.value ?? savedValue(field);
    if (field.value !== value) field.value = value;
    field.classList.toggle("unsaved", Boolean(draft));
    showClash(field, draft?.clash);
  }
  showStranded();
  if (hadClash && !document.querySelector(".clash")) document.dispatchEvent(new Event("clashes-settled"));
}

function showClash(field, clash) {
  const old = document.getElementById(`${field.id}-clash`);
  if (old?.firstChild.data === clash) return;
  old?.remove();
  if (!clash) return;
  const note = Object.assign(document.createElement("span"), { id: `${field.id}-clash`, className: "clash" });
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Keep theirs" });
  button.addEventListener("click", () => {
    keep(field.id, null);
    showDrafts();
    field.focus();
  });
  note.toggleAttribute("data-own");
  note.append(clash, " ", button);
  field.after(note);
}

// Makes a form's data say what each field was when its typing began.
export function addBases(form, data) {
  for (const field of form.querySelectorAll("[name^='set.']")) {
    const draft = drafts.get(field.id);
    if (draft) data.set(field.name.replace("set.", "was."), draft.was);
  }
}

export function typedIn(form) {
  return [...form.querySelectorAll(FIELDS)].map(({ id, value }) => ({ id, value, was: drafts.get(id)?.was }));
}

// What was typed while the save was on its way is still a draft.
export function saved(sent) {
  for (const { id, value, was } of sent) {
    const [draft, field] = [drafts.get(id), document.getElementById(id)];
    const isNewer = field && draft && draft.value !== value;
    keep(id, isNewer && { ...newDraft(field), value: draft.value });
    if (was !== undefined && field?.name.startsWith("set.") && savedValue(field) !== was) {
      ownSaves.set(id, { value: savedValue(field), was });
    }
  }
  showDrafts();
}

// The next save replaces what the other person wrote, now that it has been shown.
export function clashed(form, clashes) {
  for (const [key, { was, note }] of Object.entries(clashes)) {
    const { id } = form.elements[`set.${key}`];
    if (drafts.has(id)) keep(id, { ...drafts.get(id), was, clash: note });
  }
  showDrafts();
}

export function unfold(element) {
  for (let fold = element; (fold = fold?.parentElement?.closest("details")); ) fold.open = true;
}

document.addEventListener("input", ({ target: field }) => {
  if (!field.matches(FIELDS)) return;
  const begun = drafts.get(field.id) ?? newDraft(field);
  keep(field.id, field.value !== savedValue(field) && { ...begun, value: field.value });
  field.classList.toggle("unsaved", drafts.has(field.id));
});

stranded.querySelector("button").addEventListener("click", () => {
  for (const id of strandedIds()) keep(id, null);
  showStranded();
});

withStorage((storage) => {
  for (const key of Object.keys(storage).filter((each) => each.startsWith(PREFIX))) {
    drafts.set(key.slice(PREFIX.length), JSON.parse(storage.getItem(key)));
  }
});
for (const field of document.querySelectorAll(FIELDS)) {
  // Typing may have begun before this script arrived.
  if (field === document.activeElement && field.value !== savedValue(field)) {
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
showDrafts();
for (const id of drafts.keys()) unfold(document.getElementById(id));
