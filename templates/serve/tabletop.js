// Cards and boards: a choice ends with its move, and the arrow keys walk a board as it is seen.

const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 2;

export function putDown(form) {
  for (const choice of form.querySelectorAll("[type=radio]:checked")) choice.checked = false;
}

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

document.addEventListener("keydown", (event) => {
  const spaces = [...(event.target.closest(".spaces")?.querySelectorAll("button") ?? [])];
  if (!spaces.length || event.altKey || event.metaKey || event.shiftKey) return;
  const way = WAYS[event.key];
  let target = { Home: spaces[0], End: spaces.at(-1) }[event.key];
  if (!way && !target) return;
  event.preventDefault();
  const [x, y] = centre(event.target);
  let least = Infinity;
  for (const space of way ? spaces : []) {
    const [dx, dy] = centre(space).map((each, axis) => each - [x, y][axis]);
    const ahead = dx * way[0] + dy * way[1];
    const cost = ahead + SIDEWAYS_COST * Math.abs(dx * way[1] + dy * way[0]) + (dy ? 1 : 0) * space.offsetHeight;
    if (ahead > 1 && cost < least) [least, target] = [cost, space];
  }
  target?.focus();
});
