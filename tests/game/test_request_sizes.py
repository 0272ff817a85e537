"""No part of a request is read before its size is known to be small."""

import json

import pytest
from drf_spectacular.generators import SchemaGenerator
from rest_framework import serializers

from game.api.fields import ByType
from game.api.serializers import RulingRequestSerializer
from game.api.table_serializers import ActionRequestSerializer, NewTableSerializer
from quiz.api import parsing
from quiz.api.reports import ReportSerializer

REQUESTS = [RulingRequestSerializer, NewTableSerializer, ActionRequestSerializer, ReportSerializer]
STATE = {"pawns": [["home"] * 3, None, ["home"] * 3, None], "turn": 0}


def parts_of(field):
    yield field
    if isinstance(field, serializers.Serializer):
        inner = field.fields.values()
    elif isinstance(field, ByType):
        inner = field.kinds.values()
    else:
        inner = [field.child] if hasattr(field, "child") else []
    for each in inner:
        yield from parts_of(each)


def test_every_request_in_the_schema_is_made_of_bounded_fields(db):
    in_schema = set()
    for methods in SchemaGenerator().get_schema(public=True)["paths"].values():
        for operation in methods.values():
            for content in operation.get("requestBody", {}).get("content", {}).values():
                in_schema.add(content["schema"]["$ref"].rpartition("/")[2] + "Serializer")
    assert in_schema == {request.__name__ for request in REQUESTS}
    for request in REQUESTS:
        for field in parts_of(request()):
            is_ours = type(field).__module__ in {"quiz.api.parsing", "game.api.fields"}
            assert is_ours or isinstance(field, serializers.Serializer | ByType), (
                f"{request.__name__}: {field}"
            )


@pytest.mark.parametrize("request_shape", REQUESTS[:3])
def test_each_list_and_map_is_counted_before_an_item_is_read(request_shape):
    fields = [field for field in parts_of(request_shape()) if hasattr(field, "child")]
    assert fields
    for field in fields:
        unreadable = dict.fromkeys(map(str, range(5001)), object())
        with pytest.raises(serializers.ValidationError) as refusal:
            field.run_validation(unreadable if isinstance(field, parsing.Map) else list(unreadable.values()))
        assert refusal.value.get_codes() == ["max_length"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"state": STATE | {"pawns": [0] * 300_000}}, "more than 250000 values"),
        ({"state": STATE | {"pawns": [[0] * 1000]}}, "state.pawns.0: Ensure this field has no more than 32"),
        ({"state": STATE | {"turn": 10**100}}, "more than 100 digits"),
        ({"state": STATE | {"card": "x" * 100_000}}, "no more than 2000 characters"),
        ({"state": STATE | {"phase": "x" * 100_000}}, "state.phase"),
        ({"state": STATE, "rules": {"x" * 100_000: 1}}, "no such setting"),
        ({"state": STATE, "rules": {"values": {"x" * 100_000: [1]}}}, "rules.values.xxx"),
        ("[" * 100_000, "not valid JSON"),
    ],
    ids=range(8),
)
def test_an_outsized_part_gets_a_short_refusal(client, db, body, cause):
    text = body if isinstance(body, str) else json.dumps(body)
    reply = client.post("/api/v1/rulings/?lang=en", text, content_type="application/json")
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]
    assert len(reply.content) < 1000
