kind: sheet
title: "Brain Bugs vs Cyber Minds: table sheets"
summary: The Awareness Countdown, banked dice, setting, Rank labels and rider markers.
file: table.md
insets:
  countdown:
    kind: track
    spaces: range(rules.countdown, -1, -1)
    size: 23.4x17mm
    first: Start
    last: Found out
  bugs_bank: &bank
    kind: track
    spaces: range(21)
    size: 23.4x17mm
    caption: |
      {% set start = rules.starting_dice * per_side %}
      {{ "Start" if space == [start, 20] | min or 0 < space == start - 20 }}
  cyber_bank: *bank
  rank_labels:
    kind: counters
    size: 58x42mm
    faces:
      - each: ranks
        as: row
        zones:
          - {at: [2mm, 2mm, 54mm, 38mm], border: accent}
          - {at: [6mm, 9mm, 46mm, 15mm], size: 30, align: centre, valign: middle, text: "**Rank {{ row.rank }}**"}
          - {at: [6mm, 25mm, 46mm, 8mm], size: 12, align: centre, text: '{{ row.size | counted("card") }} in this row'}
  bug_markers:
    kind: counters
    size: 30mm
    shape: circle
    faces:
      - each: markers | selectattr("side", "eq", "bugs")
        as: marker
        zones:
          - {at: [2mm, 2mm, 26mm, 26.1mm], text: '![Round marker.]({{ art("bugs-marker") }})'}
          - {at: [3mm, 15.5mm, 24mm, 7mm], size: 13, align: centre, text: "**Bug {{ marker.player }}**"}
  cyber_markers:
    kind: counters
    size: 30x30mm
    faces:
      - each: markers | selectattr("side", "eq", "cyber")
        as: marker
        zones:
          - {at: [2mm, 2mm, 26mm, 26.1mm], text: '![Square marker.]({{ art("cyber-marker") }})'}
          - {at: [3mm, 15.5mm, 24mm, 7mm], size: 13, align: centre, text: "**Cyber {{ marker.player }}**"}
