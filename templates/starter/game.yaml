# Build this with: kitgen build THIS_FOLDER. Add --watch to build again at every save.
format: 1
name: my-game  # the kit goes to output/<name>
title: My Game
summary: A game of tokens and cards, for two.  # opens the kit's index.html

# Your own numbers go here, and any piece can print them: {{ rules.hand_size }}.
# Change one for a single build with --set hand_size=4.
rules:
  hand_size: 3
  seats: [left, right]
  draws:  # the random part of the setup, rolled from a seed
    meadow:
      grid: {rows: 3, columns: 5}
      range: [0, 2]

# For playing it on phones: kitgen serve THIS_FOLDER --state game.json
play:
  piles:
    hand: {count: "{{ rules.hand_size }}"}
  pawns: {pawn: none}
  counters:
    tokens: {per: seat}
    score: none

theme:
  preset: storybook  # or plain, modern, fantasy, antique or future
  # To change its colours: colours: {accent: "#1f4468"}

imprint: "Table {{ table }}, seed {{ short_seed }}"  # at the foot of each sheet

# Each piece becomes a document. kit.pdf holds them all, in this order.
pieces:
  rulebook:
    kind: rulebook
    summary: How to play.  # what the index says of this document
    file: rulebook.md

  board:
    kind: board
    summary: The meadow, and the tokens that start on it.
    sheets:
      - cell: 35mm
        cells: meadow  # the draw above
        notes:
          - text: |
              # The meadow

              Put as many tokens on each square as its corner says.
          - text: |
              ## Players

              {% for seat in seats %}
              {{ field("Player on the " ~ seat) }}
              {% endfor %}

  cards:
    kind: deck
    summary: The cards, to cut out.
    size: poker
    cards:
      - from: cards.csv  # with no zones, kitgen lays each row out for you
        back: "{sunflower} {{ game.title }}"  # any emoji's name in braces is an icon
        # To lay cards out yourself, list rectangles (x, y, width, height) in reading order:
        # zones:
        #   - {at: [5mm, 5mm, 53mm, 14mm], text: "# {{ card.title }}", size: 12}
        #   - {at: [5mm, 22mm, 53mm, 60mm], text: "{{ card.text }}", size: 11}
