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
cover:
  size: 164x50mm
  shapes:
    - {path: M 0 49 L 164 49, stroke: accent, width: 0.8}
    - {path: M 0 49 L 0 46.5 M 23.4 49 L 23.4 46.5 M 46.9 49 L 46.9 46.5 M 70.3 49 L 70.3 46.5
        M 93.7 49 L 93.7 46.5 M 117.1 49 L 117.1 46.5 M 140.6 49 L 140.6 46.5 M 164 49 L 164 46.5,
       stroke: accent, width: 0.5}
    - {use: coin, at: [2.6, 37.6], scale: 1.3}
    - {use: stack-2, at: [26, 34], scale: 1.3}
    - {use: stack-3, at: [49.5, 30.3], scale: 1.3}
    - {use: tower, at: [72.4, 26.7], scale: 1.3}
    - {path: M 87 24 C 92 -2 143 -6 152 34, stroke: accent, width: 0.6, dash: [0, 2]}
    - {path: M 90 24.5 C 98 10 124 8 128.5 31, stroke: accent, width: 0.6, dash: [0, 2]}
    - {path: M 83 24 C 79 8 63 8 59 27, stroke: accent, width: 0.6, dash: [0, 2]}
    - {use: spinning-coin, at: [112, 0], scale: 1.1}
    - {use: spinning-coin, at: [66, 7.5], scale: 0.95}
    - {use: spinning-coin, at: [104, 12], scale: 0.8}
    - {use: spinning-coin, at: [139.5, 14], scale: 0.9}
    - {use: stack-3, at: [96.3, 30.3], scale: 1.3}
    - {use: stack-2, at: [119.7, 34], scale: 1.3}
    - {use: coin, at: [143.2, 37.6], scale: 1.3}
