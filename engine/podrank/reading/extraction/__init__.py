"""From a mapping to games. One extractor serves every layout."""
