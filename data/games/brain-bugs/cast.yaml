kind: deck
title: "Brain Bugs vs Cyber Minds: blank cast"
summary: Cards to fill in, for a group that invents its own people.
size: poker
cards:
  - each: places
    as: card
    name: "Card {{ card.number }}"
    zones:
      - {at: [2mm, 2mm, 59.5mm, 84.9mm], border: accent}
      - at: [4.5mm, 4mm, 44mm, 8mm]
        size: 9
        heading_scale: 1.12
        valign: middle
        text: "# Card {{ card.number }}: starts at Rank {{ card.rank }}"
      - at: [48.5mm, 4mm, 10.5mm, 8mm]
        text: "![]({{ card.badge() }})"
      - at: [4.5mm, 12mm, 54.5mm, 57mm]
        size: 9
        text: |
          {{ field("Name") }}
          {{ field("Phrase", lines=2, spoken="Phrase that says who this is") }}
          {{ field("Trait 1") }}
          {{ field("Trait 2") }}
          {{ field("Trait 3") }}
          {{ field("Answers to") }}
          {{ field("Rival") }}
      - {at: [4.5mm, 71mm, 16.5mm, 13.5mm], size: 9, text: '{{ field("Physical", boxed=true) }}'}
      - {at: [23.5mm, 71mm, 16.5mm, 13.5mm], size: 9, text: '{{ field("Mental", boxed=true) }}'}
      - {at: [42.5mm, 71mm, 16.5mm, 13.5mm], size: 9, text: '{{ field("Rank now", boxed=true) }}'}
