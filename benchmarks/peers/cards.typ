// The card that `kitgen cards` makes, but with no fitting of its text.
#set document(title: "Deck")
#set page(paper: "a4", margin: (x: 9.75mm, y: 12mm))
#set text(font: "Atkinson Hyperlegible Next", size: 11pt)
#show heading: set text(size: 14pt, fill: rgb("#1f4468"))

#let card(row) = block(width: 63.5mm, height: 88.9mm, inset: 2.5mm, stroke: (dash: "dotted"),
  block(width: 100%, height: 100%, inset: 2.8mm, radius: 2.5mm, stroke: 0.9pt, {
    block(width: 100%, outset: 1.6mm, radius: 1.7mm, fill: rgb("#eef2f6"), heading(row.Name))
    par(row.Text)
    v(1fr)
    line(length: 100%, stroke: 0.6pt)
    par[*Cost:* #row.Cost]
  }))

#grid(columns: 3, ..csv("deck.csv", row-type: dictionary).map(card))
