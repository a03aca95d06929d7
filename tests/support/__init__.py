"""What the tests share: independent readers and checkers of the files that kitgen makes."""
