kind: deck
title: Abelian reference cards
summary: The rules in brief, to keep at hand during play.
size: 95x85mm
cards:
  - each: seats
    as: seat
    seat: "{{ seat }}"
    colour: "{{ seat }}"
    zones:
      - &border {at: [2.5mm, 2.5mm, 90mm, 80mm], border: "{{ seat }}"}
      - &title
        at: [6.5mm, 5mm, 66mm, 10mm]
        heading_scale: 1.6
        valign: middle
        text: "# {{ words[seat] }}: your turn"
      - &emblem
        at: [74mm, 5.5mm, 15mm, 10mm]
        align: right
        text: |
          {% import "phrases.md" as say with context %}
          ![Emblem: the {{ say.emblem(seat) }}.]({{ art(seat, "9mm") }})
      - &body
        at: [6.5mm, 16.5mm, 82mm, 63.5mm]
        size: 10
        text: |
          {% import "phrases.md" as say with context %}
          **Fail.** Place 1 token on your board, and 1 more for each skill that applies. Never
          place past {{ tower }}.

          **Succeed.** Topple a tower, yours or the centre’s. You may go on with your own.

          - **One topple:** partial success, or a cost.
          - **Two or more:** total success. Then {{ say.reward() }}.

          **Topple.** Take {{ tower }} tokens, and send one each way. The inside edge feeds the
          centre, and other edges lose them. {{ say.overflow() }}

          **The centre** topples first or not at all. Each board gains 1, {{ say.lands() }}.
  - seat: gm
    zones:
      - {<<: *border, border: accent}
      - {<<: *title, text: "# GM: running the table"}
      - {<<: *emblem, text: '![]({{ art("emblem", "9mm") }})'}
      - <<: *body
        text: |
          {% import "phrases.md" as say with context %}
          Play the world, and judge the rules. You never touch a board: an opponent is only a
          reason why an action is uncertain.

          1. Say what is at stake.
          2. Ask: fail or succeed? With no tower to topple, the player can only fail.
          3. **Failure:** agree which skills apply, then make things worse.
          4. **One topple:** grant part, or name a cost.
          5. **Two or more:** grant it all.

          {{ say.centre_holds() }}
