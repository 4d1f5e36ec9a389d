"""Checks the stand-in's samples of the bot's requests against Discord's OpenAPI description."""

import json
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

SPEC = Path(__file__).resolve().parents[2] / "shared" / "discord-openapi" / "openapi.json"


def check_samples(samples):
    """Fail on any sample that the schema of its route rejects. Skips without the description."""
    if not SPEC.exists():
        pytest.skip(f"Discord's OpenAPI description is not at {SPEC}")
    assert samples, "there are no samples to check"
    problems = []
    for kind, kept in samples.items():
        for sample in kept:
            validator = _validator(sample.method, sample.route)
            if error := best_match(validator.iter_errors(_with_string_ids(sample.body))):
                problems.append(f"{kind}: at {error.json_path}: {error.message[:500]}")
    assert not problems, "\n".join(problems)


@cache
def _spec():
    return json.loads(SPEC.read_text(encoding="utf-8"))


@cache
def _validator(method, route):
    body = _spec()["paths"][route][method.lower()]["requestBody"]
    schema = body["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": _spec()["components"]})


def _with_string_ids(body):
    """discord.py sends some ids as numbers, which Discord takes although its schema does not."""
    if not isinstance(body, dict):
        return body
    body = dict(body)
    if body.get("data"):
        body["data"] = _with_string_ids(body["data"])
    if body.get("attachments"):
        body["attachments"] = [each | {"id": str(each["id"])} for each in body["attachments"]]
    if "recipient_id" in body:
        body["recipient_id"] = str(body["recipient_id"])
    if mentions := body.get("allowed_mentions"):
        listed = {
            key: list(map(str, mentions[key])) for key in mentions.keys() & {"users", "roles"}
        }
        body["allowed_mentions"] = mentions | listed
    return body
