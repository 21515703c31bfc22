"""The run folder: its manifest, a command's draft of the next one, and publishing that draft."""
