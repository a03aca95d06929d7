summary: Bold and geometric, in deep blue and coral.
heading_font: LeagueSpartan-Bold.ttf
colours: {accent: "#0c4a6e", trim: "#e8603c", tint: "#edf5f9"}
type_colours: [accent, "#c2401c", "#00735c", "#7a2c82", "#8a6200", "#33383d"]
corner: 0
corners: round
border: heavy
headings: tab
notes: fill
tables: stripes

# Each drawing is 100 wide and 100 high.
ornament:
  - {fill: accent, path: M 4 96 V 4 A 92 92 0 0 1 96 96 H 70 A 66 66 0 0 0 4 30 Z}
  - {fill: trim, path: M 4 96 V 46 A 50 50 0 0 1 54 96 Z}
emblem:
  - {stroke: accent, width: 3.2, turns: 2, path: M 6 50 A 33 33 0 0 1 72 50 M 12.5 50 A 26.5 26.5 0 0 1 65.5 50}
  - {stroke: trim, width: 3.2, turns: 2, path: M 19 50 A 20 20 0 0 1 59 50}
  - {fill: accent, path: M 44 50 a 6 6 0 0 1 12 0 a 6 6 0 0 1 -12 0 Z}
  - {fill: trim, turns: 2, path: M 70 22 a 8 8 0 0 1 16 0 a 8 8 0 0 1 -16 0 Z}
pattern:
  - {stroke: trim, width: 2.2, turns: 2, path: M 50 0 A 50 50 0 0 1 0 50 M 25 0 A 25 25 0 0 1 0 25}
  - {stroke: trim, width: 2.2, turns: 2, path: M 75 0 A 25 25 0 0 0 100 25}
