"""The first release tried all failed mail again, so what it left gets another try."""

from typing import Any

from django.db import migrations
from django.utils import timezone


def fill(apps: Any, editor: Any) -> None:
    deliveries = apps.get_model("leagues", "Delivery").objects.using(editor.connection.alias)
    deliveries.filter(status="failed").update(retry_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("leagues", "0004_mail_and_allowances")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
