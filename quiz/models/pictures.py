from django.db import models
from django.utils import timezone


class QuestionPicture(models.Model):
    """A picture as it is served. Its content names it, so drafts, history and releases share the row."""

    digest = models.CharField(primary_key=True, max_length=16)
    content = models.BinaryField()
    received_at = models.DateTimeField(default=timezone.now)  # when it was last sent
    # By any release. It stays so, as running games keep earlier releases.
    is_published = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.digest
