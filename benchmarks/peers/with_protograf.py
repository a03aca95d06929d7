"""Usage: with deck.csv in the working folder. It writes protograf.pdf there."""

from protograf import Card, Create, Data, Deck, Save, T, rectangle, text

Create(filename="protograf.pdf", paper="A4", margin=0.6)
Data(filename="deck.csv")
Deck(card_size="poker", grid_marks=True)
box = {"x": 0.5, "width": 5.3, "wrap": True, "align": "left"}
Card(
    "*",
    rectangle(x=0.25, y=0.25, width=5.85, height=8.4, rounding=0.25),
    text(text=T("{{ Name }}"), y=0.5, height=1.6, font_size=13, **box),
    text(text=T("{{ Text }}"), y=2.1, height=5.6, font_size=11, **box),
    text(text=T("Cost: {{ Cost }}"), y=7.7, height=0.8, font_size=11, **box),
)
Save()
