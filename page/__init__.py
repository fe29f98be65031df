"""The page with no host: its first page, its scripts, and what builds them into a folder of static files."""
