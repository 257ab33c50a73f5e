"""A calculation taken one step at a time.

quantities       a working taken apart into single numbers
derive           which of those are asked, and in what order
wording, terms   the sentences that ask for them
marking          whether a step is right, and if not, why
walk             asking the steps in turn
"""
