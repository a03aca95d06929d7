"""The faces of cards, counters and tiles in large print: magnified whole, or else reflowed."""
