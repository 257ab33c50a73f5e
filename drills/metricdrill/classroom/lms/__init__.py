"""The gradebooks that Canvas, Moodle and Brightspace export.

layouts     each system's columns
owners      which row is each student's
gradebook   a copy with the marks filled in
"""
