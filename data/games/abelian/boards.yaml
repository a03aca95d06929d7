kind: board
title: Abelian boards
summary: The boards on which tokens are stacked and toppled.
sheets:
  - each: seats
    as: seat
    name: "{{ words[seat] }}"
    seat: "{{ seat }}"
    cell: 35mm
    art: "{{ seat }}-cell"
    spots: true
    cells: boards[seat] if rules.start == "random" else empty_board
    summary: >
      The {{ words[seat] }} board, {{ rules.rows | counted("row") }} by
      {{ rules.columns | counted("column") }}. Row 1 is the inside edge.
      {{ "Each cell gives its starting tokens." if rules.start == "random" else "The cells are empty." }}
    edges:
      top: {line: heavy, name: inside, words: "Inside edge: tokens go to the centre"}
      left: {line: dashed, words: "Left edge: tokens are lost"}
      right: {line: dashed, words: "Right edge: tokens are lost"}
      bottom: {line: dashed, words: "Outer edge: tokens are lost"}
    notes:
      - share: 2.1
        text: |
          {% import "phrases.md" as say with context %}
          # {{ words[seat] }}

          ![Emblem: the {{ say.emblem(seat) }}.]({{ art(seat, "22mm") }})

          {% if rules.start == "random" %}
          Start each cell with the number of tokens in its corner: {{ totals[seat] }} in all.
          {% else %}
          Start each cell as the setup sheet says.
          {% endif %}
      - share: 3
        text: |
          ## Your character

          {{ field("Name", spoken="Character’s name") }}
          {{ field("Skill 1") }}
          {{ field("Skill 2") }}
          {{ field("Skill 3") }}

          ::: small
          A skill is any word or phrase: a trade, a temper, a kind of hero.
          :::
      - share: 4.1
        text: |
          {% import "phrases.md" as say with context %}
          ## When an action is uncertain, choose

          **Fail.** Place 1 token on your board, and 1 more for each skill that applies. Never place
          past {{ tower }}.

          **Succeed.** Topple a tower of {{ tower }}, yours or the centre’s: one token goes each way.
          You may go on toppling your own.

          - **One topple** is a partial success.
          - **Two or more** is a total success. Then {{ say.reward() }}.

  - name: Centre
    cell: 105mm
    spots: true
    cells: "[[centre if rules.start == 'random' else none]]"
    column_names: "['The centre']"
    row_names: "[]"
    summary: >
      One cell, shared by every board.
      {{ "It gives the starting tokens." if rules.start == "random" else "It is empty." }}
    edges:
      top: {line: heavy, words: "Towards North"}
      right: {line: heavy, words: "{{ 'Towards East' if 'east' in seats else 'Empty seat: its token is lost' }}"}
      bottom: {line: heavy, words: "{{ 'Towards South' if 'south' in seats else 'Empty seat: its token is lost' }}"}
      left: {line: heavy, words: "{{ 'Towards West' if 'west' in seats else 'Empty seat: its token is lost' }}"}
    notes:
      - share: 2.1
        text: |
          # Centre

          ![]({{ art("emblem", "22mm") }})

          {% if rules.start == "random" %}
          Start it with {{ centre | counted("token") }}.
          {% else %}
          Start as the setup sheet says.
          {% endif %}
      - share: 3
        text: |
          {% import "phrases.md" as say with context %}
          ## Filling the centre

          Lay the centre in the middle of the table, with each board’s inside edge facing it.

          A token that crosses an inside edge lands on it. {{ say.centre_holds() }}
      - share: 4.1
        text: |
          {% import "phrases.md" as say with context %}
          ## Toppling the centre

          With {{ tower }} tokens the centre is a tower, and any player may use it to succeed.

          - It can only be the first topple of a turn.
          - Each board gains 1 token, {{ say.lands() }}.
          - That player may then go on toppling their own towers.
