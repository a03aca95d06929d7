format: 1
name: garden-bingo
title: Garden Bingo
summary: A different card for each of 100 guests, four to a sheet.

rules:
  players: 100
  draws:
    card:
      per: seat
      repeat: true
      grid: {rows: 5, columns: 5}
      range: [1, 75]
      banded: true
      fixed: {C3: FREE}
      distinct: true
    calls: {range: [1, 75], count: 75, unique: true, seen_by: gm}

theme:
  colours: {accent: "#24542c", tint: "#eef6e4", petal: "#fde3ea"}
imprint: "Seed {{ short_seed }}"

pieces:
  rules: {kind: rulebook, file: rules.md, paper: a5, summary: How to play.}

  cards:
    kind: board
    summary: The guests' cards, to cut apart.
    per_sheet: 4
    sheets:
      - each: seats
        title: "Garden Bingo {{ item.split() | last }}"
        cell: 16mm
        cells: card[item]
        column_names: [B, I, N, G, O]
        coordinates: columns
        values: middle
        fill: {by: "{{ 'free' if value == 'FREE' else (space.row + space.column) % 2 }}", values: {free: petal, 0: tint}, otherwise: paper}

  calls:
    kind: sheet
    summary: The numbers in the order of their calling, for the caller alone.
    seat: gm
    file: calls.md
    insets:
      order:
        kind: board
        cells: calls | batch(8, "") | list
        text: "{{ 'BINGO'[(value - 1) // 15] ~ ' ' ~ value if value }}"
        values: middle
        coordinates: none
        box: "{{ 'tick' if value }}"

play:
  pawns: {pawn: none}
  counters: {score: none}
