import pytest

from leagues.rules.searching import is_found, search_words


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("José Núñez", "JOSE NUNEZ"),
        ("Søren Kjærgaard", "soren kjaergaard"),
        ("Łukasz Großmann", "lukasz grossmann"),
        ("Nguyễn Đào", "nguyen dao"),
        ("Þór Guðmundsson", "thor gudmundsson"),
        ("Işık İnce", "isik ince"),
        ("O’Brien", "o'brien"),
        ("O´Brien", "OBrien"),
        ("Kaʻai", "ka`ai"),
        ("Ann Lee", "Lee, Ann"),
    ],
)
def test_each_spelling_finds_the_other(one, other):
    assert is_found(search_words(one), other)
    assert is_found(search_words(other), one)


def test_every_word_must_be_there_and_part_of_one_will_do():
    assert is_found(search_words("ee an"), "Ann Lee")
    assert not is_found(search_words("ann ray"), "Ann Lee")
