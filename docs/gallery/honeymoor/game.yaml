format: 1
name: honeymoor
title: Honeymoor
summary: Three hives gather nectar on a moor that is never the same.

rules:
  seats: [amber, plum, moss]
  draws:
    land:
      hexes: {radius: 2}
      bag: {clover: 6, heather: 6, poppy: 6, pond: 1}
    numbers:
      over: land
      except: [pond]
      bag: {2: 1, 3: 2, 4: 2, 5: 2, 6: 2, 8: 2, 9: 2, 10: 2, 11: 2, 12: 1}
      apart: [[6, 6], [6, 8], [8, 8]]
    hand: {per: seat, deck: orders.csv, count: 2}

play:
  piles: {bees: none}
  pawns:
    bee: {per: seat, count: 4}
  counters:
    score: {per: seat}
    clover: {per: seat}
    heather: {per: seat}
    poppy: {per: seat}
  dice: {2d6: 2d6}

theme:
  colours: {accent: "#6b3d00", tint: "#fff4d1", amber: "#ffd95e", plum: "#e3c6ee", moss: "#c5e3a3", hot: "#a31d12"}
  fonts: {heading: fonts/Fredoka-SemiBold.woff2}

imprint: "Table {{ table }}, seed {{ short_seed }}"

pieces:
  rules:
    kind: rulebook
    summary: How to gather nectar and fill orders.
    file: rules.md
    paper: a5
    cover: art/cover.svg
    cover_description: A bee flies across a honeycomb.

  moor:
    kind: board
    summary: This table's moor, and each hive's first orders.
    sheets:
      - shape: hex
        cell: 35mm
        cells: land
        tokens: numbers
        art: "art/{{ value }}.svg"
        token_colour: {by: "{{ space.token }}", values: {6: hot, 8: hot}, otherwise: ink}
        notes:
          - text: |
              # The moor

              Roll two dice. Each bee on that number gathers one nectar of its flower.
          - text: |
              ## First orders

              {% for seat in seats %}
              **{{ seat | title }}:** {{ hand[seat] | map(attribute="name") | series }}.

              {% endfor %}

  orders:
    kind: deck
    summary: The order cards.
    size: mini
    cards: [{from: orders.csv}]

  bees:
    kind: deck
    summary: Four bees for each hive, to cut out.
    printing: {gutter: 2mm}
    shape: hex
    size: 28mm
    cards:
      - each: seats
        as: hive
        copies: 4
        ground: {by: "{{ hive }}", values: {amber: amber, plum: plum, moss: moss}}
        zones:
          - {at: [3mm, 20mm, 22mm, 6mm], text: "# {{ hive | title }}", size: 9, align: centre}
          - {at: [6mm, 5mm, 16mm, 15mm], image: art/bee.svg, fit: contain, spoken: A bee.}
