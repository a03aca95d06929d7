"""Boards of stacked tokens that topple into a shared centre, as in Abelian."""
