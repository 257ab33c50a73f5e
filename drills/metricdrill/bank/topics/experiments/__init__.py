"""Chapter 13: Is the difference real?"""
