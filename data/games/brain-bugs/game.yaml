format: 1
name: brain-bugs
title: Brain Bugs vs Cyber Minds
summary: A story game of two invasions at once, for five or three players.
language: en

system: pyramid
rules:
  players: 5            # or 3
  cast: blank           # blank cards beside the ready cast; random for it alone; or a CSV or YAML file
  setting: random       # or the name of a file in tables/generator-1/settings
  stats: split          # or by-side, or pool
  riders: {bugs: 2, cyber: 2}  # for each player: 2 or 1
  starting_dice: 3      # banked for each player at the start
  ties: stalemate       # or host
  awareness_loss: one   # or per-success
  countdown: 20

theme:
  colours:
    accent: "#43226e"
    tint: "#f3effa"
    bugs: "#24540f"
    cyber: "#0a4a7a"
    humans: "#43226e"
  corner: 1.5mm
  ornament: pyramid
  fonts:
    heading: fonts/ChakraPetch-Bold.ttf
art: art.yaml
icons:
  ruling: {picture: ruling, spoken: That is our ruling}

words:
  bugs: Brain Bug
  cyber: Cyber Mind
  footnote_number: "{number}"  # it follows the icon, which says what it is
imprint: "Table {{ table }}, seed {{ short_seed }}"

pieces:
  rulebook:
    kind: rulebook
    title: Brain Bugs vs Cyber Minds rulebook
    summary: How to make a setting and a cast, play a scene and roll the dice.
    file: rulebook.md
    cover: cover
    cover_description: >-
      Fifteen people stand in a pyramid. From the sky, a six-sided machine eye runs
      wires to its upper rows. From under the ground, beetles with brains for shells tunnel
      towards its lower rows.
  cast: cast.yaml
  ready-cast: ready-cast.yaml
  setup: setup.yaml
  table: table.yaml
  reference: reference.yaml
  gm:
    kind: sheet
    per: game
    seat: host
    title: "Brain Bugs vs Cyber Minds: for the Human Host"
    summary: Signs of the invasion, questions to ask, and how to make other editions.
    file: gm.md
  blind-players:
    kind: sheet
    per: game
    title: "Brain Bugs vs Cyber Minds: playing with a blind or low-vision player"
    summary: What to send beforehand, and what to say and do at the table.
    file: blind-players.md
  packing:
    kind: sheet
    per: room
    title: "Brain Bugs vs Cyber Minds: packing list"
    summary: What to print and bring for the whole room.
    file: packing.md

kit_title: Brain Bugs vs Cyber Minds kit
kit:
  - setup
  - ready-cast
  - "{{ 'cast' if rules.cast == 'blank' }}"
  - table
  - reference
  - gm
  - blind-players
  - rulebook
