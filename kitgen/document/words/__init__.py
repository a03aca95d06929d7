"""Languages, and kitgen's own words in them."""
