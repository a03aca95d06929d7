"""Lines of text, and what stands within them."""
