from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leagues", "0016_read_earlier_notes")]

    operations = [migrations.RenameModel("StatementMail", "Letter")]
