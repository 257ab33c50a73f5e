"""Contracts live in `metrictools.contract`. This is their public name."""

from metrictools.contract import Contract, Requirement, gate, read_contract, write_contract

__all__ = ["Contract", "Requirement", "gate", "read_contract", "write_contract"]
