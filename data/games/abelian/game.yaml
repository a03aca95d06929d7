format: 1
name: abelian
title: Abelian
summary: A role-playing game of toppling towers, for up to four players and a GM.
language: en

system: sandpile
rules:
  players: 4            # 1 to 4
  rows: 3               # counted from the inside edge
  columns: 7
  start: random         # or blank, for boards with no counts printed on them
  start_tokens: [1, 2]  # the least and most that a cell starts with, within 0 to 3
  max_spread: 2         # how far the boards' totals may differ, or none
  centre_lands: middle  # or choice
  centre_limit: 4       # or none
  overflow: keep        # or lose
  reward_limit: none    # or a number; 0 removes the reward

theme:
  colours:
    accent: "#852c10"
    tint: "#fcf1e6"
    north: "#1c4378"
    east: "#852c10"
    south: "#0c524c"
    west: "#55286f"
  corner: 3mm
  ornament: stack-3
  fonts:
    heading: fonts/LeagueSpartan-Bold.ttf
art: art.yaml
icons:
  ruling: {picture: ruling, spoken: That is our ruling}

words:
  north: North
  east: East
  south: South
  west: West
  footnote_number: "{number}"  # it follows the icon, which says what it is
imprint: "Table {{ table }}, seed {{ short_seed }}"

pieces:
  rulebook:
    kind: rulebook
    title: Abelian rulebook
    summary: How to take an action, topple towers and run the game.
    file: rulebook.md
    cover: cover
    cover_description: >-
      A board of three rows holds small stacks of coins. In its middle a tall stack
      leans over, and coins fly from its top to the stacks on either side.
  boards: boards.yaml
  setup:
    kind: sheet
    title: Abelian setup
    summary: How to lay out the table, and the tokens that each board starts with.
    file: setup.md
  reference: reference.yaml
  gm:
    kind: sheet
    per: game
    seat: gm
    title: "Abelian: for the GM"
    summary: Premises, characters to borrow, complications, and how to make other editions.
    file: gm.md
    size: 10.5
  blind-players:
    kind: sheet
    per: game
    title: "Abelian: playing with a blind or low-vision player"
    summary: What to send beforehand, and what to say and do at the table.
    file: blind-players.md
  packing:
    kind: sheet
    per: room
    title: Abelian packing list
    summary: What to print and bring for the whole room.
    file: packing.md

kit_title: Abelian kit
kit: [setup, boards, reference, gm, blind-players, rulebook]
