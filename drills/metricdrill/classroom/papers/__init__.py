"""What `metricdrill papers` writes.

outline    which skills the exam asks; makeup takes them from an earlier exam
versions   each paper's own version of each question
notebook   a paper as a homework notebook
folder     the papers, keys, response sheets and manifest
"""


def __getattr__(name: str) -> object:  # until tests/metricdrill/bank names `folder`
    if name not in ("Order", "make"):
        raise AttributeError(name)
    from . import folder

    return getattr(folder, name)
