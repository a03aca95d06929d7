"""Documents to bytes. No writer knows anything of any game."""
