// Keeps a page in step with the server, without disturbing whoever is using it.

const SILENCE = 40000; // the server sends something every 15 seconds
const RETRY = 1000;
const READERS_OWN = new Set(["open", "tabindex"]);
const calm = matchMedia("(prefers-reduced-motion: reduce)");

// Changes only what differs, so that focus, typing and a screen reader's place all stay.
// What has `data-own` is the page's own, and is left as it is.
export function patch(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

function patchChildren(old, wanted) {
  const nodes = [...wanted.childNodes].filter(isContent);
  const ids = new Set(nodes.map((node) => node.id));
  const isAdded = (node) => node.hasAttribute?.("data-own") && !(node.id && ids.has(node.id));
  for (const node of [...old.childNodes]) {
    if (!isContent(node) || (node.id && !ids.has(node.id) && !isAdded(node))) node.remove();
  }
  const spare = [...old.childNodes].filter((node) => !isAdded(node));
  for (const node of nodes) {
    const isSame = (each) => each.nodeName === node.nodeName && each.id === node.id;
    const place = node.id ? spare.findIndex(isSame) : spare[0] && isSame(spare[0]) ? 0 : -1;
    const [kept] = place < 0 ? [] : spare.splice(place, 1);
    if (place !== 0) old.insertBefore(kept ?? node, spare[0] ?? null);
    if (kept) patchNode(kept, node);
  }
  for (const node of spare) node.remove();
}

function isContent(node) {
  return node.nodeType !== Node.TEXT_NODE || !/^\s*\n\s*$/.test(node.data);
}

function patchNode(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== wanted.data) old.data = wanted.data;
    return;
  }
  if (old.hasAttribute("data-own") || old.isEqualNode(wanted)) return;
  if (old.hasAttribute("data-changes") && old.textContent !== wanted.textContent && !calm.matches) {
    old.animate({ transform: ["scale(1.25)", "none"] }, { duration: 450, easing: "ease-out" });
  }
  for (const name of new Set([...old.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (READERS_OWN.has(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patchChildren(old, wanted);
}

// Only the newest item stays in the live region.
export function say(lines) {
  if (!lines.length) return;
  const item = document.createElement("p");
  for (const line of lines) item.append(Object.assign(document.createElement("span"), { textContent: line }), " ");
  document.getElementById("news").replaceChildren(item);
}

// A page that is out of sight lets its connection go, since a browser has only six for a server.
export function follow(address, handlers) {
  let source, timer, failures = 0;

  function expect(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(connect, milliseconds);
  }

  function connect() {
    clearTimeout(timer);
    source?.close();
    if (document.hidden) return;
    source = new EventSource(address());
    expect(SILENCE);
    for (const [kind, handle] of Object.entries({ beat() {}, ...handlers })) {
      source.addEventListener(kind, (event) => {
        expect(SILENCE);
        if (kind === "open") {
          if (failures > 2) say(["Connected again."]);
          failures = 0;
        }
        handle(event.data && JSON.parse(event.data));
      });
    }
    source.addEventListener("error", () => {
      source.close();
      if (++failures === 3) say(["The connection is lost. Trying again."]);
      expect(RETRY);
    });
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  connect();
}
