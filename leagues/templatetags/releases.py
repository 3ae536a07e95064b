from django import template

from bowlingsite.assets import release

register = template.Library()
register.simple_tag(release)
