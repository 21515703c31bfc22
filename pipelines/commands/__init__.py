"""One module a subcommand, each with a function of its name that takes the parsed options."""
