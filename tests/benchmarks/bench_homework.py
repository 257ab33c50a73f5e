"""Reading 300 homework notebooks, against a sheet with the same answers, in processor time.

python -m tests.benchmarks.bench_homework
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.metricdrill.classroom.classes import exam_of
from tests.metricdrill.classroom.sample import key_of
from tests.metricdrill.classroom.test_homework import answered, zipped

from metricdrill.classroom import spreadsheets
from metricdrill.classroom.marking.grading import mark_homework, mark_sheet
from metricdrill.classroom.papers.folder import blank_sheet
from metricdrill.classroom.papers.notebook import notebook
from metricdrill.classroom.responses import cells
from metricdrill.classroom.responses.homework import read_homework
from metricdrill.classroom.responses.sheet import read_responses


def seconds(work):
    times = []
    for _ in range(3):
        for cached in (cells._mentions, cells._answer):
            cached.cache_clear()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


if __name__ == "__main__":
    exam = exam_of(10, seed=1, students=300, typed=True)
    header, *rows = blank_sheet(exam)
    files = {}
    for row, paper in zip(rows, exam.papers, strict=True):
        row[3:] = [key_of(question).replace("−", "-") for question in paper.by_column]
        name = f"{paper.student.name}_1_assignsubmission_file_/homework.ipynb"
        files[name] = answered(notebook(exam, paper, []), row[3:])
    with TemporaryDirectory() as folder:
        archive, csv, xlsx = (Path(folder) / f"class.{kind}" for kind in ("zip", "csv", "xlsx"))
        archive.write_bytes(zipped(files))
        csv.write_bytes(spreadsheets.as_csv([header, *rows]))
        xlsx.write_bytes(spreadsheets.as_xlsx([header, *rows], "responses"))
        for name, work in {
            "read notebooks": lambda: read_homework(exam, archive),
            "read xlsx": lambda: read_responses(exam, xlsx),
            "read CSV": lambda: read_responses(exam, csv),
            "mark notebooks": lambda: mark_homework(exam, archive, xlsx),
            "mark xlsx": lambda: mark_sheet(exam, xlsx),
        }.items():
            print(f"{name:16}{seconds(work):.3f} s")
