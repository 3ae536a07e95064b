import pytest
from django.template.defaultfilters import linebreaksbr
from django.utils.html import escape

from leagues.rules.masks import NameMask, short_name


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ann Lee", "Ann L."),
        ("Lee, Ann", "Ann L."),
        ("Ann Marie Lee, Jr.", "Ann L."),
        ("Ann Lee (left-handed)", "Ann L."),
        ("Ann L.", "Ann L."),
        ("José de la Ñora", "José Ñ."),
        ("Sam ’t Hart", "Sam H."),
        ("Junior Santos", "Junior S."),
        ("Cher", "Cher"),
        ("山田 太郎", "山…"),
        ("王小明", "王…"),
        (",", ","),
    ],
)
def test_a_short_name_has_no_surname(name, short):
    assert short_name(name) == short


def mask(*names, others=()):
    return NameMask({name: short_name(name) for name in names}, others)


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Ann Lee bowled for ANN LEE & Co", "Ann L. bowled for Ann L. & Co"),
        ("Well done, Ann Lee. And Lee, Ann’s team", "Well done, Ann L. And Ann L.’s team"),
        ("Joann Lee and Ann Leeds", "Joann Lee and Ann Leeds"),
        ("Mary Ann Lee, Ann Lee-Ray.", "Mary Ann Lee, Ann Lee-Ray."),
        ("Dee O’Neil", "Dee O."),
        ("恭喜王小明!", "恭喜王…!"),
    ],
)
def test_a_name_is_masked_however_it_stands_and_no_other_is(text, masked):
    names = mask("Ann Lee", "Dee O'Neil", "王小明", others=["Ann Lee", "Mary Ann Lee", "Ann Lee-Ray"])
    assert names.text(text) == masked
    assert names.values({"Ann Lee": [(text, 1)]}) == {"Ann Lee": [(masked, 1)]}
    assert names.html(f'<p title="{escape(text)}">{escape(text)}</p>') == (
        f'<p title="{escape(masked)}">{escape(masked)}</p>'
    )


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Ann\r\nLee, Ann\u00a0Lee and Ann  Lee", "Ann L., Ann L. and Ann L."),
        ("Jose Nunez, José Núñez and José Luis Núñez", "José N., José N. and José N."),
        ("Well done, Eve Ray!", "Well done, Eve R.!"),
        ("Bob Lee, Ann Smith and Jo Park", "Bob Lee, Ann Smith and Jo Park"),
    ],
)
def test_a_name_that_is_wrapped_or_respelt_is_masked_unless_it_is_anothers(text, masked):
    names = mask(
        "Ann Lee", "José Luis Núñez", "Eve Ray (lefty)", "Jo Min Park", others=["Bob Lee", "Jo Park"]
    )
    assert names.text(text) == masked
    assert names.html(f"<p>{linebreaksbr(text)}</p>") == f"<p>{masked}</p>"


def test_markup_and_what_a_visitor_typed_are_left_alone():
    page = '<div class="card wide"><input value="Ann Lee"><textarea>Ann Lee</textarea></div>'
    assert mask("div class", "card wide", "Ann Lee").html(page) == page


def test_a_name_of_one_word_is_not_taken_for_the_word():
    assert NameMask({"Will": "Someone"}).text("Will will bowl.") == "Someone will bowl."
    assert NameMask({"May": "Someone"}).text("May bowled on 5 May.") == "Someone bowled on 5 May."
