"""How far a score can be trusted, and whether two systems differ, for every task.

rival        a second system's outputs for the same items
intervals    the interval for a score, or for a difference
uncertainty  those intervals as text or JSON
"""
