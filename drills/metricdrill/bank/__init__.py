"""Every skill that can be asked, with its mistakes, and the blueprints that weigh the skills."""

from .catalogue import mistakes
from .index import (
    MOST_QUESTIONS,
    RETRIES,
    Skill,
    add,
    ask,
    by_id,
    draw,
    identity,
    on_request,
    rebuild,
    skill,
    skills,
    skills_of,
)

__all__ = [
    "MOST_QUESTIONS",
    "RETRIES",
    "Skill",
    "add",
    "ask",
    "by_id",
    "draw",
    "identity",
    "mistakes",
    "on_request",
    "rebuild",
    "skill",
    "skills",
    "skills_of",
]
