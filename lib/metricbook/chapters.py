"""The workbook's table of contents, which is also the drill's list of topics."""

from typing import NamedTuple


class Chapter(NamedTuple):
    """One notebook. `topic` is the drill's name for what it teaches, if it teaches one thing."""

    stem: str
    title: str
    topic: str | None = None

    @property
    def number(self) -> str:
        return self.stem[:2]


CHAPTERS = (
    Chapter("00-start-here", "Start here"),
    Chapter("01-choosing-a-metric", "Choosing a metric", "choosing"),
    Chapter("02-confusion-matrix", "The confusion matrix", "classification"),
    Chapter("03-thresholds-and-curves", "Thresholds, curves and costs", "thresholds"),
    Chapter("04-many-classes", "Many classes", "multiclass"),
    Chapter("05-regression", "Regression and R²", "regression"),
    Chapter("06-losses", "Losses", "losses"),
    Chapter("07-ranked-retrieval", "Ranked retrieval", "retrieval"),
    Chapter("08-benchmarks", "Benchmarks", "benchmarks"),
    Chapter("09-guardrails", "Guardrails, slices and the contract", "guardrails"),
    Chapter("10-generated-text", "Generated text", "generation"),
    Chapter("11-rag-judges-and-preferences", "RAG, judges and preferences", "rag"),
    Chapter("12-is-the-difference-real", "Is the difference real?", "experiments"),
    Chapter("13-exam-review", "Exam review"),
)

TOPICS = {chapter.topic: chapter for chapter in CHAPTERS if chapter.topic}
