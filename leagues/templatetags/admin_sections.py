from typing import Any

from django import template
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

register = template.Library()


@register.simple_tag
def admin_sections(request: HttpRequest) -> dict[str, Any]:
    """The parts of the admin that this user may open, by address, in the order that they were registered."""
    return {
        reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"): section
        for model, section in admin.site._registry.items()
        if section.has_view_permission(request)
    }
