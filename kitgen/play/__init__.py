"""A game in progress, and bots."""
