"""What a header means, by its words alone."""
