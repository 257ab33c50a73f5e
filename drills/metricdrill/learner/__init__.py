"""The learner's record, shared by terminal and notebooks, and what it says.

`records` are what is kept, `store` is the file, and `log` carries on when the file cannot.
`evidence` sorts out the answers that prove something, for `estimate` and `mastery` to read, on
the skills of one `track`. `placement` says what the `plan` may skip, and `advice` what to do next.
"""
