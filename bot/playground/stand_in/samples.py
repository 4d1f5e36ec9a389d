"""Keeps a few accepted request bodies of each kind, to be checked against Discord's schema."""

from typing import Any, NamedTuple

from bot.playground.stand_in.world import Json

_KEPT_PER_KIND = 2


class Sample(NamedTuple):
    """`route` is spelled as in Discord's OpenAPI description."""

    method: str
    route: str
    body: Any


Samples = dict[str, list[Sample]]


def keep(samples: Samples, sample: Sample) -> None:
    shape = _shape(sample.body) if isinstance(sample.body, dict) else ""
    kept = samples.setdefault(f"{sample.method} {sample.route} {shape}".strip(), [])
    if len(kept) < _KEPT_PER_KIND:
        kept.append(sample)


def _shape(body: Json) -> str:
    if "type" in body:
        return f"callback {body['type']} {_shape(body.get('data') or {})}"
    parts = {key for key, value in body.items() if value}
    for row in body.get("components") or ():
        parts.update(f"component.{item['type']}" for item in row.get("components", [row]))
    return ",".join(sorted(parts))
