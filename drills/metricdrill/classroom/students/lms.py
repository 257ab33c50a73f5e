"""How Canvas, Moodle and Brightspace lay out the grades that they export."""

import re
from typing import Literal, NamedTuple

from metrictools.tables import Sheet, fold

from .columns import StudentTable

System = Literal["Canvas", "Moodle", "Brightspace"]

# Moodle's words, in English, French, Spanish and German. In another language, the instructor
# gives the column's whole title.
ACTIVITIES = "quiz|assignment|test|devoir|cuestionario|examen|tarea|aufgabe"
POINTS = ("real", "brut", "punkte")
NOT_POINTS = (
    "percentage", "pourcentage", "porcentaje", "prozent", "letter", "lettre", "letra", "note",
    "feedback", "retroalimentación",
)  # fmt: skip

TITLES = {
    "Canvas": r"(?P<name>.*?)(?: ?[(\uff08](?P<kind>[0-9]+)[)\uff09])?",
    "Moodle": r"(?P<name>.*?)(?: ?[(\uff08](?P<kind>[^()]*)[)\uff09])?",
    "Brightspace": r"(?P<name>.*?)(?: (?P<kind>Points Grade)(?: <.*>)?)?",
}
ABOUT_A_STUDENT = {
    "student", "lastname", "firstname", "id", "sisuserid", "sisloginid", "integrationid",
    "rootaccount", "section", "orgdefinedid", "username", "email", "surname", "idnumber",
    "institution", "department", "emailaddress",
}  # fmt: skip


class GradeColumn(NamedTuple):
    place: int
    names: tuple[str, ...]  # what the instructor may call it
    is_points: bool | None  # None if its title is in a language that is not known


def system_of(table: StudentTable) -> System | None:
    """Moodle's titles are translated, but its last column is always the time of the export."""
    sheet, first = table.sheet, fold(table.header[0])
    if first in ("student", "lastname") and sheet.has("ID") and sheet.has("Section"):
        return "Canvas"
    if sheet.has("End-of-Line Indicator") or sheet.has("OrgDefinedId"):
        return "Brightspace"
    times = set(table.cells(-1))
    is_stamped = len(times) == 1 and re.fullmatch("[12][0-9]{9}", min(times))
    kinds = {_name_and_kind(title, "Moodle")[1] for title in sheet.header[2:]}
    if (is_stamped and any(kinds)) or kinds & {*POINTS}:
        return "Moodle"
    has_names = {*map(fold, sheet.header[:2])} <= {"firstname", "lastname", "surname"}
    return "Moodle" if has_names and sheet.has("ID number") else None


def is_test_student(system: System | None, name: str) -> bool:
    """Canvas enrols one as soon as a teacher tries the student view."""
    return system == "Canvas" and sorted(re.findall(r"\w+", name.casefold())) == ["student", "test"]


def grade_columns(sheet: Sheet, system: System) -> list[GradeColumn]:
    """The columns that may hold grades. The first two are always about the student."""
    columns = []
    for place, title in enumerate(sheet.header):
        name, kind = _name_and_kind(title, system)
        if system == "Brightspace":
            columns += [GradeColumn(place, (name, f"{name} {kind}"), True)] if kind else []
        elif place < 2 or not title or fold(title) in ABOUT_A_STUDENT:
            continue
        elif system == "Canvas":
            columns.append(GradeColumn(place, (name,), True))
        elif kind or not any(_name_and_kind(other, system)[1] for other in sheet.header[2:]):
            item = re.sub(rf"(?i)^({ACTIVITIES}) ?: ?", "", name)
            is_points = (
                True if not kind or kind in POINTS else False if kind in NOT_POINTS else None
            )
            columns.append(GradeColumn(place, (name, item, f"{item} ({kind})"), is_points))
    return columns


def _name_and_kind(title: str, system: System) -> tuple[str, str]:
    found = re.fullmatch(TITLES[system], title, re.IGNORECASE)
    assert found  # every part of the pattern is optional
    return found["name"], (found["kind"] or "").casefold()
