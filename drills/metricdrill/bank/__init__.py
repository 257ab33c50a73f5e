"""Every skill that can be asked, with its mistakes, and the blueprints that weigh the skills."""

from .base import Skill
from .catalogue import mistakes
from .index import add, ask, by_id, rebuild, skill, skills, skills_of, topics_named

__all__ = [
    "Skill",
    "add",
    "ask",
    "by_id",
    "mistakes",
    "rebuild",
    "skill",
    "skills",
    "skills_of",
    "topics_named",
]
