// A board is one stop for the Tab key, and is walked with the arrow keys.

export function giveGridsOneTabStop() {
  for (const grid of document.querySelectorAll("[role=grid], .spaces")) {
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

document.addEventListener("focusin", giveGridsOneTabStop);
document.addEventListener("keydown", (event) => {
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
