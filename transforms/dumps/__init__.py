"""Reading dumps, as plain functions: `discover` the files, `scan`, `partition` and `join`."""
