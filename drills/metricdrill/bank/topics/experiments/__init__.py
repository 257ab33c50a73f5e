"""Chapter 12: Is the difference real?"""
