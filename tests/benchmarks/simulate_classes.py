"""The class report against the truth, for 200 constructed classes a line. It takes some minutes.

python -m tests.benchmarks.simulate_classes
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.metricdrill.classroom.classes import exam_of, rates

SETTINGS = {  # each exam's questions, its other options, and the chance of the favourite mistake
    "10 to 30 questions on three chapters": ([10, 15, 20, 30], {}, 0.3),
    "the same, with strong traps": ([10, 15, 20, 30], {}, 0.7),
    "typed answers": ([10, 20], {"typed": True}, 0.3),
    "10 to 20 questions on every chapter": ([10, 20], {"topics": ()}, 0.3),
}

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for name, (lengths, options, trap) in SETTINGS.items():
            exams = [exam_of(n, seed, **options) for seed, n in enumerate(lengths)]
            print(f"{name:38}", rates(exams, Path(folder) / "sheet.csv", 200, trap), flush=True)
