from typing import Any

from django import template
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from leagues.admin import SECTIONS

register = template.Library()


@register.simple_tag
def admin_sections(request: HttpRequest) -> dict[str, Any]:
    """The parts of the admin that this user may open, by address, in the order that they were registered."""
    sections = {model._meta: admin.site.get_model_admin(model) for model in SECTIONS}
    return {
        reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist"): section
        for meta, section in sections.items()
        if section.has_view_permission(request)
    }
