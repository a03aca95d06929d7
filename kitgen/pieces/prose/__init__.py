"""Running text: rulebooks, sheets, and what stands within them."""
