format: 1
name: tide-pool
title: Tide Pool
summary: Two crabs race for shells before the sea comes back.

rules:
  seats: [sun, moon]
  hand_size: 2
  tide: 9
  draws:
    shore:
      grid: {rows: 3, columns: 6}
      bag: {sand: 8, pool: 6, rock: 4}
      apart: [[rock, rock]]
    crab:
      per: seat
      table: crabs.csv

theme:
  colours:
    accent: "#0b4f5c"
    tint: "#e8f4f4"
    coral: "#8f2a16"
    sand: "#fdf6e3"
    stone: "#e2e2e2"
  corner: 3mm
  ornament: shell

art:
  shell:
    size: 12x11mm
    shapes:
      - {path: M 6 10.5 L 0.6 4.6 C 1.5 -0.9 10.5 -0.9 11.4 4.6 Z, stroke: coral, fill: sand, width: 0.7}
      - {path: M 6 10.5 L 3.2 1.6 M 6 10.5 L 6 0.7 M 6 10.5 L 8.8 1.6, stroke: coral, width: 0.5}
  wave:
    size: 12x10mm
    shapes:
      - {path: M 0.6 3.5 C 4 -1.5 8 7.5 11.4 2.5 M 0.6 7.5 C 4 2.5 8 11.5 11.4 6.5, stroke: accent, width: 1.1}

icons:
  shell: {picture: shell, spoken: shell}
  wave: {picture: wave, spoken: wave}

imprint: "Table {{ table }}, seed {{ short_seed }}"

pieces:
  rulebook: {kind: rulebook, file: rulebook.md}

  shore:
    kind: board
    sheets:
      - cell: 38mm
        cells: shore
        values: middle
        fill: {by: "{{ value }}", values: {sand: sand, pool: tint, rock: stone}}
        edges:
          left: {line: heavy, words: Sun enters here}
          right: {line: heavy, words: Moon enters here}
        notes:
          - text: |
              # The shore

              Put 2 shells in each pool.
          - text: |
              ## Crabs

              {% for seat in seats %}
              **{{ seat | title }}** is {{ crab[seat].name }}. {{ crab[seat].knack }}

              {% endfor %}

  cards:
    kind: deck
    size: mini
    printing: {backs: long-edge, bleed: 1.5mm}
    cards:
      - from: cards.csv
        colour: {by: "{{ card.kind }}", values: {Move: accent, Trick: coral}}
        zones:
          - at: [0, 0, 1.75in, 15mm]
            fill: {by: "{{ card.kind }}", values: {Move: tint, Trick: sand}}
            padding: 3mm
            valign: middle
            text: "# {{ card.title }}"
          - {at: [3mm, 18mm, 38mm, 33mm], size: 11, text: "{{ card.text | icons }}"}
          - {at: [3mm, 55mm, 38mm, 5mm], size: 9, text: "**{{ card.kind }}**"}
        back:
          ground: tint
          zones:
            - {at: [3mm, 18mm, 38.5mm, 16mm], align: centre, text: '![]({{ art("shell") }})'}
            - {at: [3mm, 34mm, 38.5mm, 10mm], align: centre, size: 14, text: "**Tide Pool**"}

  table:
    kind: sheet
    file: table.md
    insets:
      tide:
        kind: track
        spaces: range(rules.tide + 1)
        size: 33x22mm
        first: Low tide
        last: High tide
      shells:
        kind: counters
        size: 19x19mm
        faces:
          - copies: 12
            zones:
              - {at: [0, 0, 19mm, 19mm], align: centre, valign: middle, text: '![A shell.]({{ art("shell") }})'}

play:
  piles:
    hand: {count: "{{ rules.hand_size }}"}
  pawns:
    crab: {per: seat}
  counters:
    shells: {per: seat}
    score: none
