"""The metric contract: what a model must score, measured how, on which frozen data.

terms    a contract and its requirements
file     reading and writing one as TOML
draft    the one that a row of the decision table calls for
verdict  holding a model to one
"""

from .file import read_contract, write_contract
from .terms import Contract, Requirement
from .verdict import gate

__all__ = ["Contract", "Requirement", "gate", "read_contract", "write_contract"]
