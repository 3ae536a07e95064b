from django import template

from leagues.rules.points import format_points

register = template.Library()
register.filter("points", format_points)
