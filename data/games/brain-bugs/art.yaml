bugs:
  size: 24x24mm
  shapes:
    - {path: M 7 11 C 4.5 10.5 3 9 2.5 6.5 M 6 15 C 4 15 2.2 14.6 0.8 13.2 M 7 19 C 4.8 19.6 3.4 21 3 23.2
        M 17 11 C 19.5 10.5 21 9 21.5 6.5 M 18 15 C 20 15 21.8 14.6 23.2 13.2 M 17 19 C 19.2 19.6 20.6 21 21 23.2
        M 10.8 4.4 C 10.4 2.4 9.2 1.2 7.4 0.8 M 13.2 4.4 C 13.6 2.4 14.8 1.2 16.6 0.8,
       stroke: bugs, width: 0.8}
    - {circle: [12, 6.6, 2.9], fill: bugs}
    - {oval: [5.6, 7.4, 12.8, 15.2], stroke: bugs, fill: paper, width: 0.9}
    - {path: M 12 7.6 C 11.3 12 12.7 18 12 22.4
        M 10.2 10.4 C 8 10.2 7.8 12.8 9.8 13 M 6.2 14.8 C 8 13.8 10.6 14.8 9.8 16.8 M 7.6 18.2 C 8.6 17.8 10.4 18.6 10 20.2
        M 13.8 10.4 C 16 10.2 16.2 12.8 14.2 13 M 17.8 14.8 C 16 13.8 13.4 14.8 14.2 16.8 M 16.4 18.2 C 15.4 17.8 13.6 18.6 14 20.2,
       stroke: bugs, width: 0.6}
cyber:
  size: 24x24mm
  shapes:
    - {path: M 12 4.6 L 12 2 M 12 19.4 L 12 22 M 5.6 8.3 L 3.3 7 M 18.4 8.3 L 20.7 7 M 5.6 15.7 L 3.3 17 M 18.4 15.7 L 20.7 17,
       stroke: cyber, width: 0.7}
    - {circle: [12, 1.5, 1.2], fill: cyber}
    - {circle: [12, 22.5, 1.2], fill: cyber}
    - {circle: [2.9, 6.75, 1.2], fill: cyber}
    - {circle: [21.1, 6.75, 1.2], fill: cyber}
    - {circle: [2.9, 17.25, 1.2], fill: cyber}
    - {circle: [21.1, 17.25, 1.2], fill: cyber}
    - {path: M 12 4.6 L 18.4 8.3 L 18.4 15.7 L 12 19.4 L 5.6 15.7 L 5.6 8.3 Z, stroke: cyber, fill: paper, width: 0.9}
    - {path: M 7.3 12 L 12 8.7 L 16.7 12 L 12 15.3 Z, stroke: cyber, width: 0.6}
    - {circle: [12, 12, 1.6], fill: cyber}
humans:
  size: 24x24mm
  shapes:
    - {path: M 3 23 C 3 10.5 21 10.5 21 23 Z, stroke: humans, fill: tint, width: 0.9}
    - {circle: [12, 6.6, 5], stroke: humans, fill: paper, width: 0.9}
ruling:
  size: 3.6x8mm
  shapes:
    - {path: M 2.1 0.4 L 3.5 2.4 L 2.1 4.4 L 0.7 2.4 Z, fill: accent}
pyramid:
  size: 14x12mm
  shapes:
    - {box: [5, 0, 4, 3.3], fill: accent}
    - {box: [2.5, 4.3, 4, 3.3], fill: accent}
    - {box: [7.5, 4.3, 4, 3.3], fill: accent}
    - {box: [0, 8.6, 4, 3.3], fill: accent}
    - {box: [5, 8.6, 4, 3.3], fill: accent}
    - {box: [10, 8.6, 4, 3.3], fill: accent}
emblem:
  size: 50x24mm
  shapes:
    - {use: bugs}
    - {use: cyber, at: [26, 0]}
bugs-marker:
  size: 26x26mm
  shapes:
    - {circle: [13, 13, 12.5], stroke: bugs, width: 0.9}
    - {use: bugs, at: [8, 2.6], scale: 0.42}
cyber-marker:
  size: 26x26mm
  shapes:
    - {box: [0.5, 0.5, 25, 25], stroke: cyber, width: 0.9}
    - {use: cyber, at: [8, 2.6], scale: 0.42}
person:
  size: 9x9mm
  shapes:
    - {path: M 1 8.6 C 1 3.6 8 3.6 8 8.6 Z, stroke: humans, fill: tint, width: 0.45}
    - {circle: [4.5, 2.5, 2], stroke: humans, fill: paper, width: 0.45}
two-people:
  size: 19x9mm
  shapes: [{use: person}, {use: person, at: [10, 0]}]
four-people:
  size: 39x9mm
  shapes: [{use: two-people}, {use: two-people, at: [20, 0]}]
cover:
  size: 160x168mm
  shapes:
    - {path: M 80 42 L 137 128 H 23 Z, stroke: accent, fill: tint, width: 0.6}
    - {path: M 0 128 H 160, stroke: accent, width: 1}
    - {path: M 0 132 H 20 M 30 132 H 48 M 108 132 H 126 M 138 132 H 160 M 4 137 H 12 M 150 137 H 157,
       stroke: accent, width: 0.35}
    - {path: M 60 21 H 34 L 24 31 V 66 L 34 76 H 60 M 63 31 H 46 L 40 37 V 52 L 48 60 H 69
        M 100 21 H 126 L 136 31 V 82 L 126 92 H 110 M 97 31 H 114 L 120 37 V 66 L 110 76 H 100
        M 63 11 H 22 L 10 23 V 44 M 97 11 H 138 L 150 23 V 54,
       stroke: cyber, width: 0.7}
    - {circle: [60, 76, 1.6], stroke: cyber, fill: paper, width: 0.7}
    - {circle: [69, 60, 1.6], stroke: cyber, fill: paper, width: 0.7}
    - {circle: [110, 92, 1.6], stroke: cyber, fill: paper, width: 0.7}
    - {circle: [100, 76, 1.6], stroke: cyber, fill: paper, width: 0.7}
    - {circle: [10, 44, 1.6], stroke: cyber, fill: paper, width: 0.7}
    - {circle: [150, 54, 1.6], stroke: cyber, fill: paper, width: 0.7}
    - {use: cyber, at: [59, 0], scale: 1.75}
    - {path: M 64 152 C 48 156 40 146 47 130 M 96 152 C 112 158 120 146 113 130
        M 14 142 C 2 126 14 106 42 106 M 146 142 C 160 124 146 108 119 108,
       stroke: bugs, width: 1.1, dash: [0, 2.6]}
    - {use: person, at: [73, 52.5], scale: 1.55}
    - {use: two-people, at: [65.3, 67.7], scale: 1.55}
    - {use: two-people, at: [57.5, 82.9], scale: 1.55}
    - {use: person, at: [88.5, 82.9], scale: 1.55}
    - {use: four-people, at: [49.8, 98.1], scale: 1.55}
    - {use: four-people, at: [42, 113.3], scale: 1.55}
    - {use: person, at: [104, 113.3], scale: 1.55}
    - {use: bugs, at: [62, 131], scale: 1.5}
    - {use: bugs, at: [10, 142], scale: 0.95}
    - {use: bugs, at: [127, 142], scale: 0.95}
