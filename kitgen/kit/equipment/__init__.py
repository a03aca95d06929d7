"""What a game's pieces, its setup and its `play:` put on the table for any game."""
