"""The workbook's exercises: `kinds` says how they are checked, and each chapter has a module.

A lesson and its solutions both show a statement by naming the exercise, so it is stored only here.
The modules hold the keys: try the exercises before reading them.
"""
