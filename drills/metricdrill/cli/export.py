"""`metricdrill export`: the bank as a file for Moodle, Canvas, Anki or a browser."""

from importlib import import_module
from pathlib import Path

import click

from metricbook import InputError
from metricbook.messages import how_many
from metrictools.extras import teach_extra
from metrictools.saving import out_file, write_whole
from metrictools.terminal import echo

from ..bank.dice import fresh_seed
from .options import core_option, skill_option
from .own import bank_option, blueprint_option, read_own

MANY = 1_000  # more questions than this are a wait worth announcing

# Each format's usual suffix, and what to do with the file.
FORMATS = {
    "moodle": (".xml", "In Moodle: Question bank > Import > Moodle XML format."),
    "gift": (".txt", "In Moodle: Question bank > Import > GIFT format."),
    "qti": (".zip", "In Canvas: Settings > Import Course Content > QTI .zip file."),
    "anki": (".apkg", "In Anki: File > Import."),
    "html": (".html", "Students open it in a browser. It needs no network."),
}


@click.command(short_help="Write questions for Moodle, Canvas, Anki or a browser.")
@click.argument("kind", type=click.Choice(list(FORMATS), case_sensitive=False))
@click.option("--out", metavar="FILE", required=True, help="The file to write.")
@click.option(
    "--topic", "topics", multiple=True, metavar="T", help="Only this topic; may be repeated."
)
@skill_option
@core_option
@bank_option
@blueprint_option
@click.option(
    "--variants",
    type=click.IntRange(1),
    metavar="N",
    help="With --blueprint: up to N variants of each of its questions, in place of one.",
)
@click.option(
    "--unlike",
    multiple=True,
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Leave out every question of the paper exam in DIR; may be repeated.",
)
@click.option("-n", type=int, help="How many questions in all.")
@click.option("--seed", type=int, help="The same seed gives the same questions.")
@click.option("--typed", is_flag=True, help="Only numeric questions, with no options to pick.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export(
    kind: str,
    out: str,
    topics: tuple[str, ...],
    skills: tuple[str, ...],
    banks: tuple[Path, ...],
    blueprint_file: Path | None,
    variants: int | None,
    unlike: tuple[Path, ...],
    n: int | None,
    seed: int | None,
    typed: bool,
    core: bool,
    force: bool,
) -> None:
    """Write questions as Moodle XML, GIFT, QTI 1.2 for Canvas, an Anki deck, or a page to
    practise on in a browser (html).

    Variants are grouped by skill, with their working and feedback. There are five of each
    skill, or fewer of one that has fewer scenarios. With -n there are that many questions in
    all, up to 5,000 (2,000 on a page), shared evenly among the skills.

    With --blueprint, a file for Moodle or Canvas is an exam. Every other export is for practice.
    """
    from ..classroom.papers.makeup import Earlier
    from ..export import choosing

    with teach_extra(f"Exporting to {kind.title()}"):
        writer = import_module(f"..export.{kind}", __package__)

    seed = fresh_seed() if seed is None else seed
    target = out_file(out, force=force)
    blueprint = read_own(banks, blueprint_file, "topics", "skills", "n", "typed", core=core)
    asked = Earlier.read(unlike).asked if unlike else frozenset()
    if blueprint:
        questions, layout, notes = choosing.of_blueprint(
            kind, seed, blueprint, variants or 1, asked
        )
    elif variants:
        raise InputError("--variants goes with --blueprint. Without one, give -n.")
    else:
        questions, layout, notes = choosing.of_topics(
            kind, seed, n, topics, skills, typed, asked, core
        )
    if len(questions) > MANY:
        echo(f"Typesetting {len(questions):,} questions...", err=True)
    data = writer.write(questions, layout) if kind in choosing.LMS else writer.write(questions)
    write_whole(target, data, replace=force)

    sizes = [len(group) for group in layout.groups(questions)]
    fewest, most = min(sizes), how_many(max(sizes), "variant")
    spread = f"{fewest:,} to {most}" if fewest < max(sizes) else most
    echo(f"Wrote {how_many(len(questions), 'question')} to {out}, with seed {seed}.")
    groups = how_many(len(sizes), "exam question" if blueprint else "skill")
    echo(f"{groups}, with {spread} each." if len(sizes) > 1 else f"{groups}, with {spread}.")
    if kind == "gift" and any(question.points != 1 for question in questions):
        echo("GIFT cannot hold points. Set them in the quiz, or export as moodle.")
    for note in notes:
        echo(note)
    suffix, advice = FORMATS[kind]
    if not out.lower().endswith(suffix):
        echo(f"The program that opens it may want a name that ends in {suffix}.")
    echo(advice)
