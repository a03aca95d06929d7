summary: An old printer's type and a compass rose, in sepia.
heading_font: IMFellEnglishSC.ttf
heading_scale: 1.15
colours: {accent: "#46301c", trim: "#94764c", tint: "#f8f3ea"}
type_colours: [accent, "#7a2a1e", "#2c4a5a", "#44522a", "#5a3450", "#76561a"]
corner: 0
corners: round
border: double
headings: double
notes: box
tables: rules

# Each drawing is 100 wide and 100 high.
ornament:
  - {stroke: accent, width: 3, turns: 4, path: M 50 50 L 37 37 L 50 4 Z}
  - {stroke: accent, fill: accent, width: 3, turns: 4, path: M 50 50 L 63 37 L 50 4 Z}
emblem:
  - {stroke: accent, width: 0.8, path: M 9 50 a 41 41 0 0 1 82 0 a 41 41 0 0 1 -82 0 Z}
  - {stroke: accent, width: 0.35, path: M 13 50 a 37 37 0 0 1 74 0 a 37 37 0 0 1 -74 0 Z M 27 50 a 23 23 0 0 1 46 0 a 23 23 0 0 1 -46 0 Z}
  - {stroke: accent, width: 0.35, turns: 64, path: M 50 9 V 13}
  - {stroke: trim, fill: tint, width: 0.4, turns: 8, path: M 50 50 L 53 33 L 61.5 22.3 L 60 36 Z}
  - {stroke: accent, fill: paper, width: 0.4, turns: 4, path: M 50 50 V 40 L 75 25 Z}
  - {stroke: accent, fill: trim, width: 0.4, turns: 4, path: M 50 50 H 60 L 75 25 Z}
  - {stroke: accent, fill: paper, width: 0.5, turns: 4, path: M 50 50 L 43 43 L 50 1 Z}
  - {stroke: accent, fill: accent, width: 0.5, turns: 4, path: M 50 50 L 57 43 L 50 1 Z}
pattern:
  - {stroke: trim, width: 1.6, turns: 4, path: M 50 0 A 50 50 0 0 1 0 50 A 50 50 0 0 1 50 0}
