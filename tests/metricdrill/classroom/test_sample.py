import pytest
from tests.metricdrill.classroom import sample


@pytest.mark.slow
def test_the_sample_responses_answer_the_exam_that_the_guide_makes():
    saved = (sample.FOLDER / "responses.csv").read_text("utf-8")
    assert saved == sample.responses(), "Run: python -m tests.metricdrill.classroom.sample"
