"""Boards, at true size."""
