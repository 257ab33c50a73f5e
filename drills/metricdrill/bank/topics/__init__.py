"""The bank: a folder for each topic, which is read only when it is needed. See docs/bank.md.

    mistakes.toml     the mistakes that its chapter cures
    calculations.py   templates with fresh numbers
    slips.py          the miscalculations that are shared, or too long for a line of a template
    questions.toml    verbal questions
    exercises.py      its chapter's exercises

The modules beside the folders hold the stories that several topics share.
"""
