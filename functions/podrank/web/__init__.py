"""The Cloud Function and the scoreboard."""
