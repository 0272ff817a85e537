"""A pack knows the questions with which it was topped up.

Nothing recorded that before. Here, once and by exact text, it is those that another pack published first.
"""

from collections import defaultdict
from typing import Any

from django.db import migrations, models


def find_borrowed(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    releases = apps.get_model("quiz", "Release").objects.using(database).order_by("pk")
    first_pack: dict[str, int] = {}
    borrowed: dict[int, set[str]] = defaultdict(set)
    for pack, by_card in releases.values_list("pack_id", "question_digests"):
        for by_language in by_card.values():
            for digest in by_language.values():
                if first_pack.setdefault(digest, pack) != pack:
                    borrowed[pack].add(digest.removeprefix("#"))
    for pack, digests in borrowed.items():
        apps.get_model("quiz", "Pack").objects.using(database).filter(pk=pack).update(
            borrowed=sorted(digests)
        )


class Migration(migrations.Migration):
    dependencies = [("quiz", "0017_waiting_uploads")]

    operations = [
        migrations.AddField("pack", "borrowed", models.JSONField(default=list, editable=False)),
        migrations.RunPython(find_borrowed, migrations.RunPython.noop),
    ]
