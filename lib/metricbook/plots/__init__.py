"""The workbook's figures: `canvas` is what they share, and each chapter has a module.

A function named `draw_...` adds marks to axes, so that a lab can use it too. The others return a
`Chart`, which Jupyter shows.
"""
