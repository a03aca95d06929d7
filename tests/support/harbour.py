"""A small rulebook, and questions with the passage that answers each."""

from pathlib import Path

_GOODS = "\n".join(
    f"| Crate {number} | Sells for {number} coins in port. |" for number in range(40)
)
RULES = f"""# Harbour

A game of ships.

## Sailing

Each ship has **ballast**, and you **must** keep some.

### Moving

Move one space. A storm stops you, as a storm always does: see the storm rules.

### Storms

Lose a sail.

### Repairs

Pay 2 coins to mend a sail.

## Trading

| Good | Use |
|---|---|
{_GOODS}
| Amber | Doubles a bid. |

### Cargo

A ship carries three crates.

**Smuggling.** Hide one under the deck.

### Repairs

A broken crate is nailed shut.

## The end

### Winning

The richest captain wins. On a tie, the one who gave up smuggling does.

### Écueils

Рифы топят корабль. 暗礁は船を沈める。 Große Gefahr </script>. Fuyez l'océan.
"""
ANSWERS = {
    "storm": "Storms (Sailing)",
    "how much can I carry?": "Cargo (Trading)",
    "who won": "Winning (The end)",
    "what happens when we are tied": "Winning (The end)",
    "trading repairs": "Repairs (Trading)",
    "repair a sail": "Repairs (Sailing)",
    "smuggle": "Cargo (Trading)",
    "ball": "Sailing",
    "AMBER": "Trading",
    "ecueil": "Écueils (The end)",
    "корабли": "Écueils (The end)",
    "暗礁とは": "Écueils (The end)",
    "océan": "Écueils (The end)",
    "grosse": "Écueils (The end)",
}


def write_rules(name="harbour.md"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(RULES, encoding="utf-8")
    return name
