summary: Carved capitals, in dark red and gold.
heading_font: Cinzel-Bold.ttf
colours: {accent: "#701616", trim: "#b8923a", tint: "#fbf5e6"}
type_colours: [accent, "#1f3d6b", "#27512b", "#542a66", "#7d5510", "#1c5558"]
corner: 2.4mm
corners: scooped
border: double
headings: taper
notes: scroll
tables: stripes

# Each drawing is 100 wide and 100 high.
ornament:
  - {fill: trim, turns: 4, path: M 50 50 L 50 30 L 78 22 L 70 50 Z}
  - {fill: accent, path: M 50 0 Q 55 45 100 50 Q 55 55 50 100 Q 45 55 0 50 Q 45 45 50 0 Z}
emblem:
  - {stroke: trim, width: 1.2, path: M 12 50 a 38 38 0 0 1 76 0 a 38 38 0 0 1 -76 0 Z}
  - {stroke: trim, width: 0.5, path: M 16 50 a 34 34 0 0 1 68 0 a 34 34 0 0 1 -68 0 Z}
  - {fill: trim, turns: 32, path: M 49.3 14 L 50 12.9 L 50.7 14 L 50 15.1 Z}
  - {stroke: trim, fill: tint, width: 0.9, turns: 4, path: M 50 50 C 50 32 62 26 72 28 C 74 38 68 50 50 50 Z}
  - {fill: trim, turns: 4, path: M 55 45 Q 58 35 67 33 Q 65 42 55 45 Z}
  - {fill: accent, turns: 4, path: M 78 22 L 79 16.5 L 85 15 L 83.5 21 Z}
  - fill: accent
    turns: 4
    path: >-
      M 50 0 C 55 6 55.5 12 51.8 19 C 55 13.5 62 14 61 20 C 60.5 22.5 57.5 23 56.5 21
      C 54 20 52.5 22 52 24 H 54.5 V 26.5 H 51.6 Q 52 38 56 44 L 50 50 L 44 44 Q 48 38 48.4 26.5
      H 45.5 V 24 H 48 C 47.5 22 46 20 43.5 21 C 42.5 23 39.5 22.5 39 20 C 38 14 45 13.5 48.2 19
      C 44.5 12 45 6 50 0 Z
  - {stroke: paper, fill: trim, width: 1, path: M 50 44.5 L 55.5 50 L 50 55.5 L 44.5 50 Z}
pattern:
  - {stroke: trim, width: 2, turns: 2, path: M 50 0 C 50 30 100 20 100 50 C 100 80 50 70 50 100}
  - {fill: trim, path: M 50 36 Q 52 48 61 50 Q 52 52 50 64 Q 48 52 39 50 Q 48 48 50 36 Z}
