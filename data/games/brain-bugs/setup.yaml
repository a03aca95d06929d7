kind: sheet
title: "Brain Bugs vs Cyber Minds: setup"
summary: How to lay out the table, with a ready setting and opening.
file: setup.md
size: 10.5
insets:
  pyramid:
    kind: tiers
    rows: tiers
    members: row.people
    heading: "Rank {{ row.rank }}"
    key: "{{ member.name }}"
    parent: "{{ member.superior }}"
    size: 32.3x38mm
    gap: 7mm
    text: |
      **{{ member.name }}**

      {{ member.phrase }}
      {% if member.superior %}

      ::: small
      Answers to\
      {{ member.superior }}
      :::
      {% endif %}
