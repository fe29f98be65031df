"""Asking the keeper of a log what its columns mean. Cells only suggest which boxes start out ticked."""
