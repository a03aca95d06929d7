format: 1
name: salt-post
title: The Salt Post
summary: Carry the islands' letters before the weather turns.

rules:
  players: 2

play:
  pawns:
    boat: {per: seat, start: Gannet}
  counters:
    days:
    storms:
  dice: {2d6: 2d6}

theme:
  colours: {accent: "#7a2a1c", tint: "#f7ecd0", sea: "#1f5d6b", road: "#5c4526"}
  fonts: {heading: fonts/IMFellEnglishSC.woff2}

art:
  boat:
    size: 15x15mm
    shapes:
      - {path: M 0.5 11.5 H 14.5 L 12 14.5 H 3 Z, fill: accent}
      - {path: M 7.5 10.5 V 0.5 C 11 4 13 7 13.5 10.5 Z M 6.5 10.5 V 3 L 2 10.5 Z, stroke: road, fill: tint}

pieces:
  chart:
    kind: board
    summary: The harbours, and the routes between them.
    sheets:
      - image: art/chart.svg
        size: 194x124mm
        orientation: landscape
        extent: [1000, 640]
        places: harbours.csv
        summary: Eight harbours on five islands.
        routes:
          boat: {line: dashed, colour: sea}
          road: {line: heavy, colour: road}
        notes:
          - text: |
              # The Salt Post

              {{ game.summary }} Start at Gannet, and keep count in your log.

  log:
    kind: sheet
    summary: The rules, and a log for each player to fill in.
    file: log.md
