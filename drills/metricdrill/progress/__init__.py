"""The learner's answers, shared by terminal and notebooks.

`store` is the file, `log` carries on when the file cannot, and `mastery` reads the answers.
"""
