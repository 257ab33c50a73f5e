"""An instructor's own bank. It is data: nothing in it is run. See docs/questions.md.

folder    reading its files, and adding them to the bank
stories   its stories and ranges for the built-in calculations, whose numbers are in `families`
formulas  its calculations that have steps of their own
lint      its faults, and what the guessers make of it
guessers, verbal_guessers   ways to answer without thinking
"""
