"""An instructor's own bank. It is data: nothing in it is run. See docs/questions.md.

folder    reading its files, and adding them to the bank
retold    its stories and ranges for the built-in calculations
lint      its faults, and what the guessers make of it
guessers, verbal_guessers   ways to answer without thinking
"""
