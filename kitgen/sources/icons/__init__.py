"""Sets of icons: the bundled emoji, and files in Iconify's format."""
