"""Rows and columns from CSV, TSV and XLSX."""
