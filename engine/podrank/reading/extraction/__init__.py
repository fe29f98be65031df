"""From a table and a mapping to games. One extractor serves every layout, and it asks nothing."""
