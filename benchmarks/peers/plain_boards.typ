// Much less than kitgen prints: a heading, a grid and a paragraph on each sheet.
#set document(title: "Abelian boards")
#set page(paper: "a4", flipped: true, margin: 15mm)
#set text(font: "Atkinson Hyperlegible Next", size: 12pt)

#for setup in read("setups.jsonl").trim().split("\n").map(line => json(bytes(line))) {
  for (seat, rows) in setup.boards + (centre: ((setup.centre,),)) {
    pagebreak(weak: true)
    heading[#seat, table #setup.table]
    table(
      columns: (6mm, ..rows.first().map(_ => 35mm)), rows: (8mm, 35mm),
      table.header([], .."ABCDEFG".clusters().slice(0, rows.first().len())),
      ..rows.enumerate(start: 1).flatten().map(str),
    )
    par[Place 1 token to fail, or topple a tower of 4 to succeed. Seed #setup.seed.]
  }
}
