summary: Bold and geometric, in deep blue and coral.
heading_font: LeagueSpartan-Bold.ttf
colours: {accent: "#0c4a6e", trim: "#e8603c", tint: "#edf5f9"}
corner: 0
corners: round
border: heavy
headings: tab
notes: fill
tables: stripes

# Each drawing is 100 wide and 100 high.
ornament:
  - {fill: accent, turns: 2, path: M 50 50 V 2 A 48 48 0 0 0 2 50 Z}
  - {fill: trim, turns: 2, path: M 50 50 V 16 A 34 34 0 0 1 84 50 Z}
emblem:
  - {fill: accent, turns: 2, path: M 48 48 V 2 A 46 46 0 0 0 2 48 H 14 A 34 34 0 0 1 48 14 V 22 A 26 26 0 0 0 22 48 Z}
  - {fill: trim, turns: 2, path: M 52 48 V 22 A 26 26 0 0 1 78 48 Z}
  - {stroke: accent, width: 1.2, turns: 2, path: M 52 2.6 A 45.4 45.4 0 0 1 97.4 48 M 52 8.4 A 39.6 39.6 0 0 1 91.6 48 M 52 14.2 A 33.8 33.8 0 0 1 85.8 48}
  - {fill: trim, turns: 2, path: M 88 6 a 6 6 0 0 1 12 0 a 6 6 0 0 1 -12 0 Z}
pattern:
  - {stroke: trim, width: 2.2, turns: 2, path: M 50 0 A 50 50 0 0 1 0 50 M 25 0 A 25 25 0 0 1 0 25}
  - {stroke: trim, width: 2.2, turns: 2, path: M 75 0 A 25 25 0 0 0 100 25}
