format: 1
name: lantern-court
title: Lantern Court
summary: A duel of night spirits, for two.

rules:
  seats: [dusk, dawn]

play:
  piles:
    hand: {count: 5}
  counters:
    flames: {per: seat, start: 3}
    lanterns: {per: seat}
    score: none

theme:
  colours: {accent: "#3a1f55", night: "#14143c", gold: "#e9c46a", cream: "#fff8e7", wine: "#6b1d3a"}
  fonts: {heading: fonts/Cinzel-Bold.woff2}
  corner: 2mm

art:
  flame:
    size: 8x10mm
    shapes:
      - {path: M 4 0 C 4.5 2.5 7.6 4 7.6 6.6 C 7.6 11 0.4 11 0.4 6.6 C 0.4 5 1.4 4.2 1.8 3 L 2.9 4.4 C 3.8 3 3.2 1.6 4 0 Z, fill: ink}

icons:
  flame: {picture: flame, spoken: flame, colour: ink}

pieces:
  rules: {kind: rulebook, file: rules.md, paper: a5, size: 11, summary: How to play the duel.}

  cards:
    kind: deck
    summary: The spirits and charms.
    printing: {bleed: 2mm}
    cards:
      - from: cards.csv
        colour: gold
        ground: night
        zones:
          - {at: [0, 0, 2.5in, 3.5in], image: "{{ card.art }}", spoken: "{{ card.alt }}"}
          - {at: [15mm, 4mm, 44.5mm, 8mm], text: "# {{ card.name }}", fill: night, opacity: 0.85, border: gold, shape: pill, padding: 0, size: 9, align: centre, valign: middle}
          - {at: [3.5mm, 3mm, 10mm, 10mm], text: "**{{ card.cost }}**", label: Cost, shape: circle, fill: gold, ink: night, padding: 0, size: 15, align: centre, valign: middle}
          - {at: [4mm, 59mm, 55.5mm, 26mm], text: "{{ card.text | markdown | icons }}", fill: cream, border: gold, padding: [3mm, 5mm], size: 10.5, align: centre}
          - {at: [21.75mm, 56.3mm, 20mm, 5.4mm], text: "**{{ card.kind }}**", shape: pill, fill: {by: "{{ card.kind }}", values: {Spirit: accent, Charm: wine}}, border: gold, ink: cream, padding: 0, size: 9, align: centre, valign: middle}
          - {at: [49.5mm, 47mm, 10mm, 11mm], when: card.might, text: "**{{ card.might }}**", label: Might, shape: shield, fill: wine, border: gold, ink: cream, padding: 0, size: 14, align: centre, valign: middle}
          - {at: [6mm, 76mm, 51.5mm, 7mm], when: card.flavour, text: "*{{ card.flavour }}*", ink: accent, size: 9, align: centre, valign: bottom}
        back: &back
          ground: night
          colour: gold
          background: art/back.svg
          zones:
            - {at: [8mm, 63mm, 47.5mm, 16mm], text: "# Lantern Court", size: 13, align: centre, valign: middle}

  box:
    kind: tuckbox
    summary: A box for the deck, to cut out and fold.
    holds: cards
    ground: night
    front: *back
    back:
      ground: night
      zones:
        - {at: [0, 0, 65mm, 56mm], image: art/fox.svg, spoken: A red fox looks out from a sunset.}
        - {at: [5mm, 61mm, 55mm, 24mm], text: "{{ game.summary }} Light five lanterns before dawn.", ink: cream, size: 11, align: centre, valign: middle}
