kind: deck
title: "Brain Bugs vs Cyber Minds: ready cast"
summary: Cast cards that are already filled in, for a quick start.
size: poker
cards:
  - each: cards
    as: card
    name: "{{ card.person.name }}"
    zones:
      - {at: [2mm, 2mm, 59.5mm, 84.9mm], border: accent}
      - at: [4.5mm, 15mm, 54.5mm, 55mm]
        size: 12
        heading_scale: 1.3
        text: |
          # {{ card.person.name }}

          {{ card.person.phrase }}

          **Traits:** {{ card.person.traits | join(", ") }}
          {% if card.person.superior %}

          **Answers to** {{ card.person.superior }}
          {% endif %}
          {% if card.person.rival %}

          **Rival of** {{ card.person.rival }}
          {% endif %}
      - {at: [3.2mm, 3.2mm, 57.1mm, 9.8mm], fill: tint}
      - at: [4.5mm, 4mm, 44mm, 8.2mm]
        valign: middle
        text: "**Starts at Rank {{ card.person.rank }}**"
      - at: [48.5mm, 4.2mm, 10.5mm, 8mm]
        text: "![]({{ card.badge() }})"
      - {at: [4.5mm, 71mm, 16.5mm, 4mm], size: 9, align: centre, text: Physical}
      - &stat
        at: [4.5mm, 75.3mm, 16.5mm, 8.5mm]
        size: 17
        align: centre
        valign: middle
        fill: tint
        text: "**{{ card.person.physical }}**"
      - {at: [23.5mm, 71mm, 16.5mm, 4mm], size: 9, align: centre, text: Mental}
      - {<<: *stat, at: [23.5mm, 75.3mm, 16.5mm, 8.5mm], text: "**{{ card.person.mental }}**"}
      - {at: [42.5mm, 71mm, 16.5mm, 13.5mm], size: 9, text: '{{ field("Rank now", boxed=true) }}'}
