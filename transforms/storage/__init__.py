"""Files on any of Beam's file systems, and the Parquet tables that are written to them."""
