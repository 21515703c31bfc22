"""Speed, scale and quality, each measured by one command."""
