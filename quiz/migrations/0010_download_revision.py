from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("quiz", "0009_what_was_asked"),
    ]

    operations = [
        migrations.AddField(
            model_name="websitedownload",
            name="revision",
            field=models.UUIDField(null=True),
        ),
    ]
