// The sheets of `kitgen build abelian --only boards`, but for their form fields, which Typst lacks.
// The rings in the cells are solid, since dotting them doubles Typst's time.
#set document(title: "Abelian boards")
#set page(paper: "a4", flipped: true, margin: (x: 15mm, top: 7mm, bottom: 12mm))
#set text(font: "Atkinson Hyperlegible Next", size: 11pt)
#set par(leading: 0.5em, spacing: 0.8em)
#let (accent, tint) = (rgb("#85290f"), rgb("#fdf0e6"))
#show heading: set text(fill: accent, size: 13pt)
#show heading.where(level: 1): set text(size: 28pt)

#let count(tokens, side) = table.cell(inset: 0pt, align: top + left, {
  place(center + horizon, pdf.artifact(circle(radius: side / 3, stroke: 0.4pt + gray)))
  box(fill: tint, inset: 6pt, text(14pt, accent, weight: "bold", str(tokens)))
})

#let board(names, rows, side, edges) = align(center, grid(
  columns: 3, align: center + horizon, gutter: 2mm,
  [], text(10pt, edges.at(0)), [],
  rotate(-90deg, reflow: true, text(10pt, edges.at(1))),
  table(
    columns: (6mm, ..names.map(_ => side)), rows: (6mm, side),
    stroke: (x, y) => if x > 0 and y > 0 { 0.6pt },
    table.header([], ..names.map(strong)),
    table.hline(start: 1, stroke: 3.5pt + accent),
    ..rows.enumerate(start: 1).map(((n, row)) => (strong[#n], row.map(t => count(t, side)))).flatten(),
  ),
  rotate(90deg, reflow: true, text(10pt, edges.at(2))),
  [], text(10pt, edges.at(3)), [],
))

#let emblem = pdf.artifact(box(width: 20mm, height: 15mm, {
  for (x, y) in ((0, 10), (0.2, 8.3), (0.5, 6.6), (1.1, 4.9), (12, 10), (13, 0)) {
    place(dx: x * 1mm, dy: (y + 1.7) * 1mm, ellipse(width: 8mm, height: 3mm, stroke: accent))
    place(dx: x * 1mm, dy: y * 1mm, ellipse(width: 8mm, height: 3mm, stroke: accent, fill: tint))
  }
}))

#let sheet(setup, name, start, cells, ..notes) = page(
  footer: text(9pt)[*Abelian boards* Table #setup.table, seed #setup.seed #h(1fr) #name],
  {
    cells
    grid(columns: (2.1fr, 3fr, 4.1fr), inset: (x: 5mm), stroke: (x, y) => if x > 0 { (left: 0.4pt) },
      [= #name
        Table #setup.table, seed #setup.seed

        #start

        #emblem],
      ..notes)
  })

#let blank(label) = par[#label #box(width: 1fr, height: 6mm, stroke: (bottom: 0.6pt))]

#for setup in read("setups.jsonl").trim().split("\n").map(line => json(bytes(line))) {
  for (seat, rows) in setup.boards {
    let edges = ("Inside edge: tokens go to the centre", ..("Left", "Right", "Outer").map(
      side => side + " edge: tokens are lost"))
    sheet(setup, upper(seat.first()) + seat.slice(1),
      [Start each cell with the number of tokens in its corner: #rows.flatten().sum() in all.],
      board("ABCDEFG".clusters(), rows, 35mm, edges),
      [== Your character
        #("Name", "Skill 1", "Skill 2", "Skill 3").map(blank).join()
        #text(10pt)[A skill is any word or phrase: a trade, a temper, a kind of hero.]],
      [== When an action is uncertain, choose
        *Fail.* Place 1 token on your board, and 1 more for each skill that applies. Never place past 4.

        *Succeed.* Topple a tower of 4, yours or the centre’s: one token goes each way. You may go
        on toppling your own.
        - *One topple* is a partial success.
        - *Two or more* is a total success. Then place 1 token for each topple after the first.])
  }
  sheet(setup, "Centre", [Start the centre with #setup.centre tokens.],
    board(("The centre",), ((setup.centre,),), 105mm,
      ("North", "West", "East", "South").map(seat => "Towards " + seat)),
    [== Filling the centre
      Lay the centre in the middle of the table, with each board’s inside edge facing it.

      A token that crosses an inside edge lands on it. The centre holds 4 tokens at most, and any
      more are lost.],
    [== Toppling the centre
      With 4 tokens the centre is a tower, and any player may use it to succeed.
      - It can only be the first topple of a turn.
      - Each board gains 1 token, on cell D1.
      - That player may then go on toppling their own towers.])
}
