"""What `metricdrill papers` writes.

outline    which skills the exam asks; makeup takes them from an earlier exam
versions   each paper's own version of each question
notebook   a paper as a homework notebook
folder     the papers, keys, response sheets and manifest
"""
