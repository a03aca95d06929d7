// Keeps a page in step with the server, without disturbing whoever is using it.

const SILENCE = 40000; // the server sends something every 15 seconds
const RETRY = 1000;
const READERS_OWN = new Set(["open", "tabindex"]);
const calm = matchMedia("(prefers-reduced-motion: reduce)");

// Changes only what differs, so that focus, typing and a screen reader's place all stay.
export function patch(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

function patchChildren(old, wanted) {
  const nodes = [...wanted.childNodes].filter(isContent);
  const ids = new Set(nodes.map((node) => node.id));
  for (const node of [...old.childNodes]) {
    if (!isContent(node) || (node.id && !ids.has(node.id))) node.remove();
  }
  let at = old.firstChild;
  for (const node of nodes) {
    if (at && at.nodeName === node.nodeName && at.id === node.id) {
      patchNode(at, node);
      at = at.nextSibling;
    } else {
      old.insertBefore(node, at);
    }
  }
  while (at) {
    const next = at.nextSibling;
    at.remove();
    at = next;
  }
}

function isContent(node) {
  return node.nodeType !== Node.TEXT_NODE || !/^\s*\n\s*$/.test(node.data);
}

function patchNode(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== wanted.data) old.data = wanted.data;
    return;
  }
  if (old.isEqualNode(wanted)) return;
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

// Adds to the live region. What was there is hidden from sight, and later removed.
export function say(lines) {
  if (!lines.length) return;
  const news = document.getElementById("news");
  const item = document.createElement("p");
  item.textContent = lines.join(" ");
  news.append(item);
  while (news.children.length > 10) news.firstChild.remove();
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
