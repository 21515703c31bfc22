"""Exports: from the rows of CSV, JSON or Parquet, in any known layout, to posts."""
