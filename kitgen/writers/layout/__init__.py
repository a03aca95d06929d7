"""The tree as pages of marks, beside tags in reading order. It knows no PDF syntax."""
