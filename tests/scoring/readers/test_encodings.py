"""A file that is in neither a UTF nor Windows-1252 is never scored under garbled names."""

import pytest

from scoring.readers import decode
from tests.scoring.readers.samples import EVERY_FORMAT, faults, scores

PERFECT = ": XXXXXXXXXXXX\n"
WESTERN = (
    "José Núñez, Søren Ærø, Þórður Sæþórsson, Zoë, Åke Öö, João Conceição, FRANÇOISE BÉNÉZÉ, Jürgen Weiß, "
    "Tõnu Jäääär, Šárka Žáková, Seán Ó hÓgáin, O’Neil, D´Arcy, Gal·la, Mª Ángeles, Kim “Ace” Lee, "
    "Bjørnsdóttir, Müller–Peña, Lætitia Cœur, Smith†, Storm® Kim, ¡Olé!, Lee 32½ £5"
)


@pytest.mark.parametrize("text", EVERY_FORMAT.values(), ids=EVERY_FORMAT)
def test_a_cyrillic_file_gets_a_message_that_asks_for_its_encoding(text):
    text = text.replace("Renée", "Kim").replace("Omar", "Иван")
    line = text[: text.index("Иван")].count("\n") + 1
    told = faults(text.encode("cp1251"))
    assert told.startswith(f"line {line}: 'Èâàí' is no name")
    assert "--encoding" in told


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Ян", "cp1251"),
        ("Оля", "koi8_r"),
        ("Олег", "cp866"),
        ("Νίκος", "cp1253"),
        ("דוד", "cp1255"),
        ("محمد", "cp1256"),
        ("สมชาย", "cp874"),
        ("太郎", "shift_jis"),
        ("李明", "gb18030"),
        ("陳大文", "cp950"),
        ("김민수", "cp949"),
        ("Łukasz", "cp1250"),
        ("Michał", "cp1250"),
        ("Dvořák", "cp1250"),
        ("Çağrı", "cp1254"),
        ("Jānis Bērziņš", "cp1257"),
        ("José", "mac_roman"),
        ("Jörg", "cp850"),
    ],
)
def test_so_does_any_other_whose_names_come_out_as_no_names(name, encoding):
    assert "encoding (--encoding)" in faults(f"{name}{PERFECT}".encode(encoding))


def test_so_does_a_file_written_in_two_encodings():
    assert "'RenÃ©e' is no name" in faults(f"Renée{PERFECT}".encode() + f"Søren{PERFECT}".encode("cp1252"))


@pytest.mark.parametrize("name", WESTERN.split(", "))
def test_a_western_name_is_read_from_windows_1252(name):
    assert decode(f"{name}{PERFECT}".encode("cp1252")) == f"{name}{PERFECT}"


@pytest.mark.parametrize("name", ["Çağrı", "Nguyễn Đức", "Èâàí"])
def test_a_utf_leaves_no_doubt_about_any_name(name):
    assert scores(f"{name}{PERFECT}") == [(name, 300)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_can_be_far_down(encoding):
    text = f"Kim{PERFECT}" * 20_000 + f"Zoë{PERFECT}"
    assert decode(text.encode(encoding)) == text
