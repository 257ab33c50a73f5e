"""One rule for both commands: an option for one value is given once."""

import pytest

from metricbook import InputError
from metricdrill.cli.commands import metricdrill
from metrictools.cli import metricbook


@pytest.mark.parametrize(
    ("command", "words", "flag"),
    [
        (metricbook, "score t.csv --truth y --pred p --pred=q", "--pred"),
        (metricbook, "choose -k 1 --k 2", "--k"),
        (metricbook, "explain f1 --tp 1 --fp 1 --fn 1 --tp 1", "--tp"),
        (metricdrill, "questions --seed 1 --seed 2", "--seed"),
    ],
)
def test_a_second_value_is_refused(command, words, flag):
    with pytest.raises(InputError, match=f"{flag} takes one value, and is given 2 times"):
        command.main(words.split(), standalone_mode=False)


def test_flags_and_options_for_several_values_may_be_repeated(score):
    found = score("t.csv --truth y --pred p -m recall -m f1 --json", {"t.csv": "y,p\n1,1\n1,0\n"})
    assert found["metrics"] == {"recall": 0.5, "f1": 2 / 3}
