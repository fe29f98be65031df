"""Games to figures: the methods, the replay, standings, the quiz ladder and the forecast model."""
