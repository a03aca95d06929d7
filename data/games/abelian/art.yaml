coin:
  size: 14x8mm
  shapes:
    - {path: M 0.3 2.6 L 0.3 5.4 C 0.3 8.45 13.7 8.45 13.7 5.4 L 13.7 2.6 Z, stroke: accent, fill: paper, width: 0.5}
    - {oval: [0.3, 0.3, 13.4, 4.6], stroke: accent, fill: tint, width: 0.5}
stack-2:
  size: 14x10.8mm
  shapes:
    - {use: coin, at: [0, 2.8]}
    - {use: coin}
stack-3:
  size: 14x13.6mm
  shapes:
    - {use: stack-2, at: [0, 2.8]}
    - {use: coin}
tower:
  size: 16x16.4mm
  shapes:
    - {use: coin, at: [0, 8.4]}
    - {use: coin, at: [0.3, 5.6]}
    - {use: coin, at: [0.9, 2.8]}
    - {use: coin, at: [1.9, 0]}
spinning-coin:
  size: 10x10mm
  shapes:
    - {circle: [5, 5, 4.7], stroke: accent, fill: tint, width: 0.5}
    - {circle: [5, 5, 3.2], stroke: accent, width: 0.25}
emblem:
  size: 34x24.6mm
  shapes:
    - {path: M 11 6.5 C 13 1 19 0 22 2, stroke: accent, width: 0.5, dash: [0, 1.4]}
    - {path: M 31 10.5 C 32 12 32.3 13.5 32 15, stroke: accent, width: 0.5, dash: [0, 1.4]}
    - {use: tower, at: [0, 8]}
    - {use: spinning-coin, at: [23, 1], scale: 0.85}
    - {use: coin, at: [19.5, 16.4]}
ruling:
  size: 3.6x8mm
  shapes:
    - {path: M 2.1 0.4 L 3.5 2.4 L 2.1 4.4 L 0.7 2.4 Z, fill: accent}
north:
  size: 20x20mm
  shapes:
    - &star {path: M 10.00 1.30 L 12.35 7.66 L 19.13 7.93 L 13.80 12.14 L 15.64 18.67
        L 10.00 14.90 L 4.36 18.67 L 6.20 12.14 L 0.87 7.93 L 7.65 7.66 Z, fill: north}
east:
  size: 20x20mm
  shapes:
    - &disc {circle: [10, 10, 4.8], fill: east}
    - &rays {path: M 10.0 3.3 L 10.0 0.6 M 14.7 5.3 L 16.6 3.4 M 16.7 10.0 L 19.4 10.0 M 14.7 14.7 L 16.6 16.6
        M 10.0 16.7 L 10.0 19.4 M 5.3 14.7 L 3.4 16.6 M 3.3 10.0 L 0.6 10.0 M 5.3 5.3 L 3.4 3.4, stroke: east, width: 1.3}
south:
  size: 20x20mm
  shapes:
    - &wave {path: M 1 4.5 c 3 -4 6 -4 9 0 s 6 4 9 0 M 1 10 c 3 -4 6 -4 9 0 s 6 4 9 0 M 1 15.5 c 3 -4 6 -4 9 0 s 6 4 9 0,
       stroke: south, width: 1.8}
west:
  size: 20x20mm
  shapes:
    - &moon {path: M 11.5 1 C 5.5 1 2 5.5 2 10 C 2 15 6 19 11 19 C 14.5 19 17.3 17.2 18.8 14.4 C 10 17 4.8 7 11.5 1 Z, fill: west}
north-cell:
  size: 56x56mm
  shapes: [{<<: *star, at: [18, 18], fill: "#d5e0f0"}]
east-cell:
  size: 56x56mm
  shapes: [{<<: *disc, at: [18, 18], fill: "#f5d9c4"}, {<<: *rays, at: [18, 18], stroke: "#f5d9c4"}]
south-cell:
  size: 56x56mm
  shapes: [{<<: *wave, at: [18, 18], stroke: "#c6e2de"}]
west-cell:
  size: 56x56mm
  shapes: [{<<: *moon, at: [18, 18], fill: "#e3d7ec"}]
next:
  size: 8x4mm
  shapes:
    - {path: M 0 2 H 7.5 M 5.5 0.3 L 7.5 2 L 5.5 3.7, stroke: accent, width: 0.5}
rise-and-fall:
  size: 170x31mm
  shapes:
    - {use: coin, at: [0, 22.4]}
    - {use: stack-2, at: [15, 19.6]}
    - {use: coin, at: [30, 22.4]}
    - {use: next, at: [49, 21]}
    - {use: stack-3, at: [62, 16.8]}
    - {use: stack-3, at: [77, 16.8]}
    - {use: coin, at: [77, 14]}
    - {use: stack-3, at: [92, 16.8]}
    - {use: next, at: [111, 21]}
    - {path: M 145 25 C 144 6 133 1 131.5 12 M 149 25 C 150 6 161 1 162.5 12, stroke: accent, width: 0.5, dash: [0, 1.4]}
    - {oval: [140.3, 25.4, 13.4, 4.6], stroke: accent, width: 0.35, dash: [1, 1]}
    - {use: tower, at: [123.5, 14]}
    - {use: tower, at: [154, 14]}
    - {use: spinning-coin, at: [133.5, 1.5], scale: 0.75}
    - {use: spinning-coin, at: [153, 1.5], scale: 0.75}
cover:
  size: 160x168mm
  shapes:
    - {circle: [80, 74, 70], stroke: accent, width: 0.5}
    - {circle: [80, 74, 66.5], stroke: accent, width: 0.6, dash: [0, 2.2]}
    - {circle: [80, 74, 50], fill: tint}
    - {path: M 28 118 H 132 L 160 166 H 0 Z, stroke: accent, fill: paper, width: 0.8}
    - {path: M 20.4 131 H 139.6 M 11.1 147 H 148.9
        M 42.9 118 L 22.9 166 M 57.7 118 L 45.7 166 M 72.6 118 L 68.6 166 M 87.4 118 L 91.4 166 M 102.3 118 L 114.3 166 M 117.1 118 L 137.1 166,
       stroke: accent, width: 0.35}
    - {use: stack-2, at: [26.4, 117.8], scale: 0.82}
    - {use: coin, at: [42.4, 120.1], scale: 0.82}
    - {use: stack-3, at: [58.3, 115.5], scale: 0.82}
    - {use: coin, at: [90.2, 120.1], scale: 0.82}
    - {use: stack-2, at: [106.1, 117.8], scale: 0.82}
    - {use: stack-3, at: [122.1, 115.5], scale: 0.82}
    - {path: M 76 50 C 62 8 22 26 24 104 M 80 52 C 70 36 46 46 48 102
        M 104 46 C 116 10 146 40 137 102 M 104 54 C 116 48 122 70 114 104,
       stroke: accent, width: 0.8, dash: [0, 2.4]}
    - {use: coin, at: [63.9, 122], scale: 2.3}
    - {use: coin, at: [64.1, 114.6], scale: 2.3}
    - {use: coin, at: [64.7, 107.2], scale: 2.3}
    - {use: coin, at: [65.7, 99.8], scale: 2.3}
    - {use: coin, at: [67.1, 92.4], scale: 2.3}
    - {use: coin, at: [68.9, 85], scale: 2.3}
    - {use: coin, at: [71.1, 77.6], scale: 2.3}
    - {use: coin, at: [73.7, 70.2], scale: 2.3}
    - {use: coin, at: [76.7, 62.8], scale: 2.3}
    - {use: coin, at: [80.1, 55.4], scale: 2.3}
    - {use: spinning-coin, at: [42, 18], scale: 2}
    - {use: spinning-coin, at: [18, 62], scale: 1.5}
    - {use: spinning-coin, at: [47, 58], scale: 1.25}
    - {use: spinning-coin, at: [116, 21], scale: 1.7}
    - {use: spinning-coin, at: [130, 66], scale: 1.35}
    - {use: spinning-coin, at: [111, 72], scale: 1.1}
    - {use: coin, at: [18.3, 133.9], scale: 0.94}
    - {use: stack-3, at: [36.7, 128.6], scale: 0.94}
    - {use: coin, at: [55, 133.9], scale: 0.94}
    - {use: stack-3, at: [91.7, 128.6], scale: 0.94}
    - {use: coin, at: [110.1, 133.9], scale: 0.94}
    - {use: stack-2, at: [128.5, 131.3], scale: 0.94}
    - {use: stack-2, at: [8.5, 147.5], scale: 1.09}
    - {use: stack-2, at: [51.1, 147.5], scale: 1.09}
    - {use: coin, at: [72.3, 150.6], scale: 1.09}
    - {use: stack-3, at: [114.9, 144.5], scale: 1.09}
    - {use: coin, at: [136.2, 150.6], scale: 1.09}
