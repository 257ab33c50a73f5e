"""The bank: a folder for each topic, which is read only when it is needed. See docs/bank.md.

The modules beside the folders hold the stories that several topics share.
"""
