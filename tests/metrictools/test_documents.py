import pytest

from metricbook import InputError
from metrictools.documents import Schema, read_document


class Section(Schema):
    topic: str
    count: int = 1


class Plan(Schema):
    version: int
    section: list[Section]


def read(tmp_path, text, name="plan.toml"):
    (tmp_path / name).write_text(text, "utf-8-sig")
    return read_document(tmp_path / name, Plan)


def test_toml_and_json_read_alike(tmp_path):
    plan = Plan(1, [Section("é")])
    assert read(tmp_path, 'version = 1\n[[section]]\ntopic = "é"') == plan
    assert read(tmp_path, '{"version": 1, "section": [{"topic": "é"}]}', "plan.json") == plan


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ("count = 2", "plan.toml, section 2: topic is missing."),
        ("topik = 2", "plan.toml, section 2: 'topik' is not a known key. Did you mean topic?"),
        ("x = 2", "The keys here are topic, count."),
        ("count = 2.5", "plan.toml, section 2: count must be a whole number"),
        ("count = 2,5", "line 5"),
    ],
)
def test_a_fault_is_named_with_its_file_and_place(tmp_path, second, message):
    with pytest.raises(InputError) as refused:
        read(tmp_path, f'version = 1\n[[section]]\ntopic = "a"\n[[section]]\n{second}')
    assert message in str(refused.value)


def test_a_long_dotted_key_is_refused(tmp_path):
    with pytest.raises(InputError, match="nested too deeply"):
        read(tmp_path, "a." * 30_000 + "a = 1")
