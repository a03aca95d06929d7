summary: Cut corners and circuits, in indigo and cyan.
heading_font: ChakraPetch-Bold.ttf
colours: {accent: "#26247c", trim: "#10a5b8", tint: "#eef4fb"}
type_colours: [accent, "#006d7a", "#a0146e", "#2a6a14", "#a34a00", "#5a22b0"]
corner: 2.6mm
corners: cut
border: single
headings: stepped
notes: box
tables: stripes

# Each drawing is 100 wide and 100 high.
ornament:
  - {stroke: accent, width: 9, path: M 50 6 L 88 28 V 72 L 50 94 L 12 72 V 28 Z}
  - {fill: trim, path: M 50 29 L 68 39.5 V 60.5 L 50 71 L 32 60.5 V 39.5 Z}
emblem:
  - {stroke: trim, width: 0.8, turns: 60, path: M 50 1 V 3.5}
  - {stroke: accent, width: 3, turns: 2, path: M 8 50 A 42 42 0 0 1 71 13.6}
  - {stroke: trim, width: 0.9, turns: 2, path: M 75 16.2 A 42 42 0 0 1 91.7 45}
  - {stroke: trim, width: 0.9, turns: 6, path: M 46 29 V 22 L 40 16 M 54 29 V 19}
  - {fill: trim, turns: 6, path: M 52 17.5 a 2 2 0 0 1 4 0 a 2 2 0 0 1 -4 0 Z M 38.4 16 a 1.6 1.6 0 0 1 3.2 0 a 1.6 1.6 0 0 1 -3.2 0 Z}
  - {stroke: accent, fill: tint, width: 2.2, path: M 50 26 L 70.8 38 V 62 L 50 74 L 29.2 62 V 38 Z}
  - {fill: accent, turns: 6, path: M 51 33 L 64.2 40.6 L 58.6 43.8 L 51 39.4 Z}
  - {fill: trim, path: M 50 43.5 L 55.6 46.8 V 53.2 L 50 56.5 L 44.4 53.2 V 46.8 Z}
pattern:
  - {stroke: trim, width: 2, turns: 2, path: M 0 30 H 20 L 40 10 H 58 M 100 30 H 86 L 70 46 M 0 50 H 14 M 50 30 V 50}
  - {stroke: trim, width: 2, turns: 2, path: M 58 10 a 5 5 0 0 1 10 0 a 5 5 0 0 1 -10 0 M 45 25 a 5 5 0 0 1 10 0 a 5 5 0 0 1 -10 0}
