"""The onboard subcommands. Each imports its work inside its body, so that --help is quick."""
