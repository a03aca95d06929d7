"""A document as one passage after another: the wording that plain text and braille share."""
