"""Constructed classes that sit real papers, and are marked from a real sheet."""

import csv
import math
import random
from dataclasses import replace

from msgspec import structs
from tests.metricdrill.classroom.sample import exam_for, key_of, slips_of

from metricdrill.bank.blueprint import Blueprint, Section
from metricdrill.classroom.exam.model import Student
from metricdrill.classroom.marking.grading import mark_sheet
from metricdrill.classroom.papers import outline
from metricdrill.classroom.papers.folder import blank_sheet
from metricdrill.classroom.report.statistics import analyse
from metricdrill.selection import Rules

TOPICS = ("classification", "regression", "retrieval")


def exam_of(questions, seed, topics=TOPICS, students=30, typed=False):
    roster = [Student(str(100 + n), f"Student {n} Example") for n in range(students)]
    section = Section(topic=tuple(topics) or "all", count=questions)
    plain = Rules(exam=True, typed=typed)
    return exam_for(
        roster, outline.of_blueprint(Blueprint(version=1, section=[section]), seed, plain), seed
    )


def answers(item):
    """The key, then the wrong answers, in an order that means the same on every paper."""
    if not item.options:
        slips = [f"{float(slip.working):.{item.scale.places}f}" for slip in slips_of(item)]
        return [key_of(item), *slips, "x"]
    order = [slip.mistake for slip in slips_of(item)]
    wrong = sorted(
        (order.index(option.mistake) if option.mistake in order else 0, option.text, letter)
        for letter, option in item.lettered.items()
        if not option.correct
    )
    key = key_of(item)
    return [key, *("".join(sorted(letter + key[1:])) for *_, letter in wrong)]


def miskeyed(exam, index):
    """The exam with a wrong key at one position: the last wrong option, or a slip's number."""
    papers = []
    for paper in exam.papers:
        asked = list(paper.by_column)
        item, key = asked[index], answers(asked[index])[-1]
        if item.options:
            options = tuple(o._replace(correct=k in key) for k, o in item.lettered.items())
            asked[index] = structs.replace(item, options=options)
        else:
            asked[index] = structs.replace(item, working=slips_of(item)[-1].working)
        papers.append(replace(paper))
        vars(papers[-1])["by_column"] = asked
    return replace(exam, papers=papers)


def sit(exam, path, seed, *, trap=0.3, guessed=None, wrong_key=None):
    """The marks of a class whose abilities, like the questions' difficulties, are normal.

    A student knows an answer with the chance that the Rasch model gives. One who does not falls
    for the question's first mistake with the chance `trap`, and otherwise guesses. Everyone
    guesses on the topic `guessed`. The question at the index `wrong_key` is marked wrongly.
    """
    dice = random.Random(seed)
    hardness = [dice.gauss(-0.3, 0.8) for _ in exam.by_column]
    header, *rows = blank_sheet(exam)
    for row, paper in zip(rows, exam.papers, strict=True):
        ability = dice.gauss(0, 1)
        for index, item in enumerate(paper.by_column):
            offered = answers(item)
            answer = dice.choice(offered)
            if exam.by_column[index].topic != guessed:
                if dice.random() < 1 / (1 + math.exp(hardness[index] - ability)):
                    answer = offered[0]
                elif dice.random() < trap:
                    answer = offered[1]
            row[header.index(exam.columns[index])] = answer
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return mark_sheet(exam if wrong_key is None else miskeyed(exam, wrong_key), path)


def rates(exams, path, classes, trap=0.3):
    """In how many of `classes` classes of each kind the report does each thing."""
    kinds = ["named", "named, or as weak", "false, guessing", "false, ordinary", "key found"]
    found = dict.fromkeys(kinds, 0)
    for seed in range(classes):
        exam, dice = exams[seed % len(exams)], random.Random(f"plant-{seed}")
        topic, index = dice.choice(exam.by_column).topic, dice.randrange(len(exam.by_column))
        guessing = analyse(sit(exam, path, 3 * seed, trap=trap, guessed=topic))
        ordinary = analyse(sit(exam, path, 3 * seed + 1, trap=trap))
        planted = analyse(sit(exam, path, 3 * seed + 2, trap=trap, wrong_key=index))
        found["named"] += guessing.weakest.topic == topic
        named = guessing.weakest.title + guessing.close_behind
        found["named, or as weak"] += exam.chapters[topic] in named
        found["false, guessing"] += bool(guessing.suspects)
        found["false, ordinary"] += bool(ordinary.suspects)
        found["key found"] += planted.questions[index].is_suspect
    return found
