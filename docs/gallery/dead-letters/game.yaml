format: 1
name: dead-letters
title: Dead Letters
summary: The clerk knows where the lost letters lie, and may say one word a day.

rules:
  seats: [clerk, carriers]
  draws:
    town: {grid: {rows: 5, columns: 5}, table: words.csv, distinct: true}
    key:
      over: town
      bag: {letter: 8, dog: 3, empty: rest}
      beside: {dog: letter}
      apart: [[dog, dog]]
      seen_by: [clerk]

require:
  - that: count(at(key, edge(key)), 'letter') <= 5
    say: At least three letters lie off the edge of town.

theme:
  colours: {accent: "#7a1f2b", tint: "#fbf3e4", post: "#1d5c3a"}
  corner: 3mm
imprint: "Table {{ table }}, seed {{ short_seed }}"

pieces:
  rules: {kind: rulebook, file: rules.md, paper: a5, size: 11, summary: How to play.}

  town:
    kind: board
    summary: The 25 words, for everyone to see.
    sheets:
      - {title: Dead Letters, cell: 35mm, cells: town, values: middle, fill: tint, notes: [{text: "{{ game.summary }} Put a coin on each letter that is found."}]}

  key:
    kind: deck
    summary: Where the letters and the dogs are. For the clerk alone.
    size: 100x120mm
    cards:
      - seat: clerk
        zones:
          - {at: [0, 0, 100mm, 18mm], fill: accent, ink: paper, text: "# The clerk’s key", size: 14, align: centre, valign: middle}
          - at: [4mm, 21mm, 92mm, 95mm]
            board:
              cells: key
              values: middle
              text: "{{ value if value != 'empty' }}"
              fill: {by: "{{ value }}", values: {letter: post, dog: ink}, otherwise: tint}

play:
  pawns: {coin: {count: 8}, pawn: none}
  counters: {days: {}, found: {}, score: none}
