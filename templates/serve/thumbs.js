// Keeps a press from landing on something that its player did not mean.

const DOUBLE_TAP = 500; // milliseconds, the longest that systems allow by default
const TO_NOTICE = 200; // milliseconds, for the answer to a press
const TO_READ = 2500; // milliseconds, for the sign that a press was not taken
const FINGERTIP = 20; // pixels
const sign = document.getElementById("not-taken");
let signTimer;
let last = { until: 0 };
let isDismissing = false;
const rewordedAt = new WeakMap();

// A tap beside a question only puts it away.
document.addEventListener("pointerdown", ({ target }) => {
  isDismissing = [...document.querySelectorAll("[popover]")].some((each) => each.offsetWidth && !each.contains(target));
}, { capture: true });

// The second tap of a double tap does nothing, whatever has come to lie under it.
document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, summary, a");
    const [x, y] = event.detail ? [event.clientX, event.clientY] : [];
    const isAgain = control === last.control || Math.hypot(x - last.x, y - last.y) < FINGERTIP;
    const isTooSoon = isAgain && event.timeStamp < last.until;
    const isUnread = event.timeStamp < rewordedAt.get(control) + DOUBLE_TAP;
    if (isTooSoon || isUnread || (event.detail && isDismissing)) {
      event.preventDefault();
      event.stopPropagation();
      const words = isTooSoon ? undefined : "That has just changed. Press again";
      if (isTooSoon || isUnread) showNotTaken(y ?? control.getBoundingClientRect().top, words);
    } else if (control && !control.ariaDisabled) {
      sign.replaceChildren();
      last = { control, x, y, until: event.timeStamp + DOUBLE_TAP };
    }
  },
  { capture: true },
);

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
});

document.addEventListener("input", () => (last.until = 0));

// It stands clear of the thumb, which is at `y`.
export function showNotTaken(y, words = "Second tap not taken") {
  sign.textContent = words;
  const above = y - sign.offsetHeight - 2 * FINGERTIP;
  sign.style.top = `${Math.min(above < 0 ? y + 2 * FINGERTIP : above, innerHeight - sign.offsetHeight)}px`;
  clearTimeout(signTimer);
  signTimer = setTimeout(() => sign.replaceChildren(), TO_READ);
}

// A thumb that is already on its way cannot know that another seat has changed what a button does.
export function notingRewording(change) {
  const buttons = [...document.querySelectorAll("button.main:not([aria-disabled])")];
  const before = buttons.map((button) => button.textContent);
  change();
  for (const [n, button] of buttons.entries()) {
    if (button.textContent !== before[n]) rewordedAt.set(button, performance.now());
  }
}

export function answered() {
  last.until = Math.max(last.until, performance.now() + TO_NOTICE);
}

export function isInSight(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && top >= 0 && bottom <= innerHeight;
}

// Changes the page, and scrolls so that what was in use stays where it was.
export function steadily(change) {
  const controls = [document.activeElement, last.control, ...document.querySelectorAll("main button")];
  const anchor = controls.find((each) => each?.matches("button, input, select, textarea") && isInSight(each));
  const top = anchor?.getBoundingClientRect().top;
  change();
  // At the top of the page, the turn's heading matters more.
  if (anchor?.isConnected && scrollY > 0) scrollBy(0, anchor.getBoundingClientRect().top - top);
}
