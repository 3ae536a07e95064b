"""Fill in recaps as a secretary would, through the services or the grid."""

from django.urls import reverse

from leagues.core.queries.replays import season_result
from leagues.core.services.actors import COMMAND_LINE
from leagues.models import Match, Player
from leagues.nights.services.recaps import review_recap, save_recap

# In doubles_season, handicaps are 63 and 45 against 54 and 36. Pin Pals take games 1 and 3 and the series.
NIGHT = ["150", "140", "160", "170", "160", "180", "150", "170", "150", "170", "180", "170"]


def match_of(season, week=1):
    return Match.objects.filter(week__season=season, week__number=week).first()


def player_named(name):
    return Player.objects.get(name=name)


def boxes_of(match):
    """In the order of typing: team by team, along each bowler's row."""
    return dict(sorted(review_recap(match, {}).items()))


def typing(match, texts):
    """The grid as it is now, with a list of texts, or {index: text}, typed into it."""
    texts = texts if isinstance(texts, dict) else dict(enumerate(texts))
    return {
        place: box.typed._replace(text=texts.get(index, box.typed.text))
        for index, (place, box) in enumerate(boxes_of(match).items())
    }


def enter(match, texts=NIGHT, *, reason="", actor=COMMAND_LINE, **options):
    return save_recap(
        match=match, typed=typing(match, texts), actor=actor.because(reason or actor.reason), **options
    )


def texts_of(match):
    return [box.typed.text for box in boxes_of(match).values()]


def points_of(match):
    return [side.points.won for side in season_result(match.week.season).matches[match.pk].sides]


def grid_fields(match, texts):
    fields = {}
    for place, typed in typing(match, texts).items():
        key = "-".join(map(str, place))
        fields |= {f"box-{key}": typed.text, f"shown-{key}": f"{typed.shown_mark}:{typed.shown_text}"}
    return fields


def grid_url(match):
    return reverse("recap_grid", args=[match.pk])


def apply_preview(client, preview, reason="Misread the recap", **more):
    fields = {"previewed": list(preview.context["marks"]), "reason": reason, **more}
    for name, value in preview.context["fields"]:
        fields.setdefault(name, []).append(value)
    return client.post(preview.wsgi_request.get_full_path(), fields, follow=True)
