"""Where the work runs: processes, Beam's runners and options, the log, and workarounds."""
