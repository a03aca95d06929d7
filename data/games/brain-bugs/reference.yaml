kind: deck
title: "Brain Bugs vs Cyber Minds: reference cards"
summary: The rules in brief, to keep at hand during play.
size: 190x85mm
cards:
  - each: invaders | sort(attribute="side")
    as: me
    seat: "{{ me.side }}-{{ me.player }}"
    colour: "{{ me.side }}"
    zones:
      - {at: [2.5mm, 2.5mm, 185mm, 80mm], border: "{{ me.side }}"}
      - &title
        at: [19mm, 5mm, 88mm, 11mm]
        heading_scale: 1.9
        valign: middle
        text: "# {{ words[me.side] }} {{ me.player }}"
      - &emblem
        at: [6.5mm, 5.5mm, 11mm, 10.5mm]
        text: '![]({{ art(me.side, "10mm") }})'
      - &left
        at: [6.5mm, 17.5mm, 104mm, 62.5mm]
        size: 10
        text: |
          {% import "phrases.md" as say with context %}
          **Open** with {{ say.opening(me.riders) }}.

          **Each round,** frame a scene. Win its roll to do one of these:

          - **Jump** to a host at most one Rank higher. You need as many successes as their Rank.
            Any rider there is **ousted**, and starts again at Rank 1.
          - **Prepare:** bank 2 dice.
          - **Sabotage:** the other side loses 2 banked dice.
          - **Change Rank:** swap two people in neighbouring rows, and their ties.

          **Roll d{{ 4 if me.side == "bugs" else 8 }}s:** your host’s Physical or Mental, plus 1 for a
          fitting trait, plus 1 for your advantage, minus 1 for your hindrance, plus any banked dice.
          Roll at least 1. With no host, roll 1 plus banked dice. Out of the scene, add banked dice only.
      - &right
        at: [115mm, 5mm, 69.5mm, 76mm]
        size: 10
        heading_scale: 1.2
        text: |
          {% import "phrases.md" as say with context %}
          ## Who each face counts for

          {{ say.face_table("6mm") }}

          **Most successes wins.** {{ say.tie() }}

          A losing invader side banks 1 die for each of its successes. Unless the Human Host wins,
          {{ say.countdown_falls() }}. At 0, both sides lose.

          **Hold Rank 5** for a whole round, and play ends. The higher sum of Ranks wins.
  - seat: host
    zones:
      - {at: [2.5mm, 2.5mm, 185mm, 80mm], border: humans}
      - {<<: *title, text: "# Human Host"}
      - {<<: *emblem, text: '![]({{ art("humans", "10mm") }})'}
      - <<: *left
        text: |
          **Referee, and play the cast.** Show them as people, set the invaders against each other,
          and help the cast find out.

          **Roll d6s:** as many as the Rank of whoever is at stake: the new host, the higher of two who
          swap, the framer’s host, or the host to be sabotaged. A jump **ousts** any rider there.

          {% set tied = rules.ties != "host" %}
          | Chance to win | Bugs | Humans | Cyber |{% if tied %} Tie |{% endif +%}
          |---|--:|--:|--:|{% if tied %}--:|{% endif +%}
          {% for d4, d6, d8 in ((3, 2, 0), (5, 4, 0), (0, 2, 3), (0, 4, 5), (3, 3, 3)) %}
          {% set chance = odds(d4, d6, d8) %}
          | {{ [d4 and d4 ~ "d4", d6 ~ "d6", d8 and d8 ~ "d8"] | select | join(" + ") }} | {{ chance.bugs }}% | {{ chance.humans }}% | {{ chance.cyber }}% |{% if tied %} {{ chance.tie }}% |{% endif +%}
          {% endfor %}
      - *right
