"""The page on the table, which enters and corrects games and runs the rounds, and the screen that shows them.

routes -> a change to the ledger (saving, round_changes) -> a Store: a Sheet on the function, files on a laptop
"""
