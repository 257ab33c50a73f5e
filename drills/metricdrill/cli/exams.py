"""The subcommand that makes an exam's papers."""

from pathlib import Path
from typing import Literal

import click

from metricbook import InputError
from metricbook.messages import how_many
from metrictools.extras import teach_extra
from metrictools.terminal import for_shell

from ..bank.dice import fresh_seed
from ..terminal.screen import say, warn, write
from .options import drawing_options, flags_given
from .own import bank_option, blueprint_option, read_own
from .running import PATH, list_files, progress_bar, stoppable

TITLE = "Evaluation metrics"

id_option = click.option("--id", "id_column", metavar="COLUMN", help="The roster's column of ids.")
name_option = click.option(
    "--name",
    "names",
    multiple=True,
    metavar="COLUMN",
    help="The roster's column of names; repeat it to join several.",
)


@click.command(short_help="Make a personal exam paper or homework notebook for each student.")
@click.argument("roster", required=False, type=PATH)
@click.option("--out", metavar="DIR", required=True, type=PATH, help="A new folder for the exam.")
@click.option(
    "--as",
    "form",
    type=click.Choice(["pdf", "notebook"], case_sensitive=False),
    default="pdf",
    show_default=True,
    help="Papers to print, or homework to answer in Jupyter.",
)
@drawing_options(10)
@click.option(
    "--skill",
    "skills",
    multiple=True,
    metavar="ID",
    help="Ask this skill next; repeat it to set the whole paper, or let --topic fill the rest.",
)
@bank_option
@blueprint_option
@click.option(
    "--unlike",
    multiple=True,
    metavar="DIR",
    type=PATH,
    help="A make-up: the design of the exam in DIR, with none of its questions; may be repeated.",
)
@click.option(
    "--variants",
    type=click.IntRange(1),
    metavar="N",
    help="N papers with no name: in place of a roster, or as spares beside one.",
)
@click.option("--title", show_default=f"the blueprint's, or {TITLE}", help="The heading.")
@click.option(
    "--instruction",
    "instructions",
    multiple=True,
    help="A line to add to the instructions, such as the time allowed; may be repeated.",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The page size.",
)
@id_option
@name_option
@click.option(
    "--font",
    "fonts",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A font for names in a script that the built-in ones lack; may be repeated.",
)
@click.option("--force", is_flag=True, help="If DIR holds an exam, move that to DIR.old-1.")
@stoppable()
def papers(
    roster: Path | None,
    out: Path,
    form: str,
    topics: tuple[str, ...],
    n: int,
    seed: int | None,
    typed: bool,
    core: bool,
    skills: tuple[str, ...],
    banks: tuple[Path, ...],
    blueprint_file: Path | None,
    unlike: tuple[Path, ...],
    variants: int | None,
    title: str | None,
    instructions: tuple[str, ...],
    paper: Literal["a4", "letter"],
    id_column: str | None,
    names: tuple[str, ...],
    fonts: tuple[Path, ...],
    force: bool,
) -> None:
    """Make an exam or homework for the class in ROSTER, a CSV or xlsx file of names or ids.

    Every paper asks the same skills, with its own numbers and order of options.
    """
    with teach_extra("Making exam papers"):
        from ..classroom.papers import outline
        from ..classroom.papers.folder import KEY_GRID, Order, check, make
        from ..classroom.papers.makeup import Earlier
        from ..classroom.students.roster import read_roster

    if roster is None and variants is None:
        raise InputError("Give a roster file, or a number of papers with --variants N.")
    if skills and not topics and flags_given("n"):
        raise InputError("--skill sets every question, so leave out -n, or add a --topic.")
    seed = fresh_seed() if seed is None else seed
    blueprint = read_own(banks, blueprint_file, "topics", "skills", "n", "typed", core=core)
    earlier = Earlier.read(unlike) if unlike else None
    students, notes = read_roster(roster, id_column, names) if roster else ([], [])
    heading, said = TITLE, []
    if blueprint:
        asked, heading = outline.of_blueprint(blueprint, seed), blueprint.title
        said = [f"You have {how_many(blueprint.minutes, 'minute')}."] if blueprint.minutes else []
        said += [blueprint.note] if blueprint.note else []
    else:
        asked = outline.of_options(n, topics, skills, seed, typed, core)
    if earlier:
        if flags_given("blueprint_file", "topics", "skills", "n", "typed", "core"):
            earlier.check_same_size(asked)
        asked, swaps = earlier.outline(seed)
        heading, notes = earlier.exam.title, notes + swaps
        paper = paper if flags_given("paper") else earlier.exam.page
    order = Order(
        students=students,
        unnamed=variants or 0,
        positions=asked,
        seed=seed,
        title=heading if title is None else title,
        page=paper,
        fonts=fonts,
        instructions=[*said, *instructions],
        earlier=earlier,
        notebooks=form == "notebook",
    )
    check(order, out, force)
    for note in notes:
        warn(note)
    with progress_bar("Typesetting", order.size) as advance:
        made = make(order, out, force, advance)
    for warning in [*made.repeats, *made.warnings]:
        warn(warning)
    if made.warnings:
        warn(f"To print every letter, add --font FILE --seed {seed} --force and run it again.")

    size, length = how_many(order.size, "paper"), how_many(len(asked), "question")
    points = sum(position.points for position in asked)
    if any(position.points != 1 for position in asked):
        length += f" and {points:.10g} points"
    write(f"Made {size} of {length}, seed {seed}.")
    say(", ".join(position.skill.id for position in asked), "Skills: ")
    files = {
        "print.pdf": f"every paper, to print double-sided ({made.pages:,} pages)",
        "papers": f"a {'notebook' if order.notebooks else 'PDF'} for each student",
        "keys": "answers and working: keep these from students",
        KEY_GRID: "every paper's answers in one table: keep this too",
        "responses.xlsx": "type the answers in here, or in responses.csv",
        "manifest.json": "needed for marking; it holds the answers too",
    }
    answers = for_shell(out / "responses.xlsx")
    if order.notebooks:
        del files["print.pdf"], files["responses.xlsx"]
        if any(position.kind == "written" for position in asked):
            files["responses.xlsx"] = "type the points for written answers in here"
        answers = "FOLDER, with the folder or zip that comes back"
    list_files(out, files)
    if made.old:
        write(f"The exam that was there is now in {made.old.name}, beside it.")
    write(f"Then: metricdrill grade {for_shell(out)} {answers}")
