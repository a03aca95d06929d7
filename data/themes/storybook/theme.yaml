summary: Round and friendly, in leaf green and marigold.
heading_font: Fredoka-SemiBold.ttf
colours: {accent: "#1b6447", trim: "#f0a01e", tint: "#f1f8ec"}
type_colours: [accent, "#c24a12", "#1d62a8", "#a82a6a", "#6a45a8", "#7a5a14"]
corner: 4mm
corners: round
border: dotted
headings: dots
notes: fill
tables: stripes

# Each drawing is 100 wide and 100 high.
ornament:
  - {fill: trim, turns: 6, path: M 50 50 C 22 14 40 2 50 2 C 60 2 78 14 50 50 Z}
  - {fill: accent, path: M 37 50 a 13 13 0 0 1 26 0 a 13 13 0 0 1 -26 0 Z}
emblem:
  - {stroke: accent, fill: tint, width: 1.3, turns: 8, path: M 57 33 C 56 20 62 10 68.6 5 C 70 14 69 26 57 33 Z}
  - {stroke: accent, width: 0.9, turns: 8, path: M 57 33 L 65 14}
  - {fill: trim, turns: 8, path: M 50 50 C 34 24 43 12 50 12 C 57 12 66 24 50 50 Z}
  - {stroke: accent, fill: paper, width: 1.6, path: M 38 50 a 12 12 0 0 1 24 0 a 12 12 0 0 1 -24 0 Z}
  - {fill: accent, turns: 6, path: M 48.2 43.5 a 1.8 1.8 0 0 1 3.6 0 a 1.8 1.8 0 0 1 -3.6 0 Z}
  - {fill: accent, turns: 8, path: M 47.8 4 a 2.2 2.2 0 0 1 4.4 0 a 2.2 2.2 0 0 1 -4.4 0 Z}
pattern:
  - {fill: trim, turns: 4, path: M 50 50 C 34 34 44 26 50 26 C 56 26 66 34 50 50 Z}
  - {fill: trim, turns: 4, path: M 0 0 H 6 A 6 6 0 0 1 0 6 Z}
