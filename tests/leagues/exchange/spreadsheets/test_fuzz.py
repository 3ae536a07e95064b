"""Damaged files give games or faults, and nothing else. Set FUZZ_ROUNDS for a longer run."""

import io
import os
import zipfile
from random import Random

import pytest

from leagues.exchange.planning.plan import record_for
from tests.leagues.exchange.spreadsheets.samples import (
    BOXES,
    DAY,
    FRAMES,
    NOTATION,
    RUN,
    ball_headings,
    frame_headings,
    read,
    workbook,
)

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "150"))
SHEETS = [
    "Week 2 13 Oct 2026\n1 - Otters\nAnn,9,150,160,310\nBen,0,140,a141,281\nSumma,,290,301,591\n"
    "Team 2\nCy,5,120,130,250\nBlind,,99,99,198\n,,219,229,448",
    ",10/13/26,,10/20/26\nBowler,G1,G2,G1,G2\nAnn,150,160,170,180\nBen,absent,,99",
    "Date,Bowler,Game,Score\n10/13/26,Ann,1,150\n,,2,a153\n10/20/26,Ben,1,99\n,Total,,249",
    "Week 1: 6 Oct 2026\nFirst name,Last name,G1,G2,Team,Week\nAnn,Ray,150,v120,1,1\n,,150,120",
    f"Date,Bowler,Score,{ball_headings()}\n{DAY},Ann,190,{BOXES}\n{DAY},Ben,120",
    f"Date,Bowler,{frame_headings()}\n{DAY},Ann,{','.join(FRAMES)}",
    f"Name,{','.join(f'Ball {number}' for number in range(1, 22))}\nAnn,{RUN}",
    f"date,bowler,frames,scoring,pins_left,bowler_id\n"
    f"{DAY},Ann,{NOTATION},no-tap-9,0 7-10{' ?' * 15},{'a' * 32}",
]
ODD = [
    *(
        "",
        " ",
        "\n",
        '"',
        "'",
        ",",
        ";",
        "\t",
        "\0",
        "-",
        "/",
        "X",
        "0",
        "10",
        "-1",
        "300",
        "²",
        "٣",
        "⑧",
        "nan",
    ),
    *("inf", "1e999", "9" * 5000, "99999", "00000000", "Total", "Date", "Score", "Game 2", "Frame", "Year"),
    *("31/02/26", "?9", "=1+1", "\ufeff", "\u0301", "<", "&", "Frame ²", "G٣", "1st"),
]


def damaged(text, random):
    rows = [line.split(",") for line in text.split("\n")]
    for _ in range(random.randint(1, 4)):
        row = random.choice(rows)
        at = random.randrange(len(row))
        match random.randrange(5):
            case 0:
                row.insert(at, random.choice(ODD))
            case 1:
                row[at] += random.choice(ODD)
            case 2:
                rows.insert(random.randrange(len(rows) + 1), row[: at + 1])
            case 3:
                row[at] = random.choice(random.choice(rows))
            case _:
                row[at] = random.choice(ODD)
    return "\n".join(map(",".join, rows))


def check(data, random):
    options = {"bowler": "Zed", "date": DAY, "is_for_season": True, "date_order": "dmy"}
    file = read(data, **{name: value for name, value in options.items() if random.random() < 0.4})
    assert file.games or file.faults or file.questions
    for game in file.games:
        record = record_for(game.score, 1)
        assert record.checked(game.scoring or "standard") == record
        assert 1 <= game.number <= 32_767
        assert game.person.name.strip()


@pytest.mark.parametrize("seed", range(len(SHEETS)))
def test_damaged_text(seed):
    random = Random(seed)
    for _ in range(ROUNDS // 2):
        check(damaged(SHEETS[seed], random), random)


def test_damaged_workbooks():
    random = Random(0)
    whole = workbook(A=[["Date", "Bowler", "G1"], [DAY, "Ann", 150]], B=[["Name", "Score"], ["Ben", 99.5]])
    with zipfile.ZipFile(io.BytesIO(whole)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for _ in range(ROUNDS // 3):
        out, victim = io.BytesIO(), random.choice([name for name in parts if name.startswith("xl/w")])
        with zipfile.ZipFile(out, "w") as archive:
            for name, xml in parts.items():
                text = damaged(xml.decode().replace('"', '",'), random).replace('",', '"')
                archive.writestr(name, text if name == victim else xml)
        check(out.getvalue(), random)
        flipped = bytearray(whole)
        flipped[random.randrange(len(flipped))] = random.randrange(256)
        check(bytes(flipped), random)
