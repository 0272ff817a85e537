"""What an import of motifs would change, and what it leaves out."""

import json
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass, field

from ...editorial.motifs import MotifChange, MotifPicture


@dataclass
class MotifPlan:
    changes: list[MotifChange] = field(default_factory=list)  # in the order of the deck
    file_names: dict[str, str] = field(default_factory=dict)  # of each card's new picture
    unchanged: int = 0  # cards that already have what the files give them
    left_out: list[str] = field(default_factory=list)  # each names a file and the cause

    @property
    def matched_nothing(self) -> bool:
        return not self.changes and not self.unchanged

    def as_json(self) -> bytes:
        return json.dumps(asdict(self), default=lambda picture: b64encode(picture).decode()).encode()

    @classmethod
    def from_json(cls, content: bytes) -> "MotifPlan":
        data, changes = json.loads(content), []
        for each in data.pop("changes"):
            picture = each.get("picture") and MotifPicture(*map(b64decode, each["picture"].values()))
            changes.append(MotifChange(each["card"], each["names"], picture))
        return cls(changes, **data)
