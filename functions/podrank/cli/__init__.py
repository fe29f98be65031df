"""The command line. A command is imported only when it runs, so that all of them start quickly."""
