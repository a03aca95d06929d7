format: 1
name: false-light
title: False Light
summary: Bring three ships home, though some of you want them wrecked. For 5 to 10.

rules:
  players: 7
  draws:
    role:
      per: seat
      bag: {wrecker: {5: 2, 7: 3, 10: 4}, pilot: 1, keeper: rest}

require:
  - that: 5 <= rules.players <= 10
    say: It takes 5 to 10 players.

words:
  keeper: A lighthouse shines both ways.
  wrecker: A ship leans towards a lantern on the rocks.
  pilot: A ship's wheel.

theme:
  colours: {accent: "#14304f", tint: "#eaf1f7", wreck: "#8a1f14", lamp: "#fff3c4"}
  corner: 3mm
imprint: "Table {{ table }}, seed {{ short_seed }}"

pieces:
  rules: {kind: rulebook, file: rules.md, paper: a5, size: 11, summary: How to play.}

  roles:
    kind: deck
    summary: A secret role for each player.
    printing: {backs: fold}
    cards:
      - each: seats
        as: seat
        seat: "{{ seat }}"
        colour: {by: "{{ role[seat] }}", values: {wrecker: wreck}, otherwise: accent}
        zones:
          - {at: [4mm, 40mm, 55.5mm, 11mm], text: "# {{ role[seat] | title }}", size: 16, align: centre}
          - {at: [0, 0, 2.5in, 38mm], image: "art/{{ role[seat] }}.svg", spoken: "{{ words[role[seat]] }}"}
          - {at: [5mm, 52mm, 53.5mm, 33mm], text: "{% include 'role.md' %}", size: 11, align: centre}
        back:
          ground: tint
          zones:
            - {at: [4mm, 56mm, 55.5mm, 24mm], text: "# {{ seat | title }}\n\nKeep this secret.", size: 13, align: centre}
            - {at: [0, 0, 2.5in, 50mm], image: art/sea.svg, spoken: A ship under the moon.}

play:
  counters: {home: {}, wrecked: {}, score: none}
