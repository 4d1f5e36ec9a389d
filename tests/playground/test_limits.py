import pytest

from bot.playground.stand_in import limits
from bot.playground.stand_in.commands import Commands
from bot.playground.stand_in.errors import Refused
from bot.playground.stand_in.world import Snowflakes


def button(custom_id="b", **fields):
    return {"type": 2, "style": 1, "label": "Go", "custom_id": custom_id} | fields


def select(count=2, **fields):
    options = [{"label": "Option", "value": str(n)} for n in range(count)]
    return {"type": 3, "custom_id": "s", "options": options} | fields


def rows(*rows):
    return {"components": [{"type": 1, "components": list(row)} for row in rows]}


def option(name="o", type=3, **fields):
    return {"name": name, "description": "d", "type": type} | fields


def modal(*labels, title="t", **fields):
    box = {"type": 4, "style": 1} | fields
    parts = [{"type": 18, "label": x, "component": box | {"custom_id": x[:9]}} for x in labels]
    return {"custom_id": "m", "title": title, "components": parts}


def sync(*commands):
    definitions = [{"name": "c", "description": "d"} | command for command in commands]
    Commands(Snowflakes(lambda: 1.8e9)).overwrite(definitions)


def choices(count, size=1):
    return [{"name": "n" * size, "value": "v" * size}] * count


message = limits.check_message_fields
LIMITS = {
    "content": (2000, lambda n: message({"content": "x" * n})),
    "alt text": (1024, lambda n: message({"attachments": [{"description": "x" * n}]})),
    "rows": (5, lambda n: message(rows(*([button(str(i))] for i in range(n))))),
    "buttons": (5, lambda n: message(rows([button(str(i)) for i in range(n)]))),
    "label": (80, lambda n: message(rows([button(label="x" * n)]))),
    "custom_id": (100, lambda n: message(rows([button("x" * n)]))),
    "select options": (25, lambda n: message(rows([select(n)]))),
    "placeholder": (150, lambda n: message(rows([select(placeholder="x" * n)]))),
    "modal title": (45, lambda n: limits.check_modal(modal("a", title="x" * n))),
    "modal label": (45, lambda n: limits.check_modal(modal("x" * n))),
    "modal inputs": (5, lambda n: limits.check_modal(modal(*"abcdef"[:n]))),
    "input placeholder": (100, lambda n: limits.check_modal(modal("a", placeholder="x" * n))),
    "input length": (4000, lambda n: limits.check_modal(modal("a", max_length=n))),
    "commands": (100, lambda n: sync(*({"name": f"c{i}"} for i in range(n)))),
    "command name": (32, lambda n: sync({"name": "x" * n})),
    "command description": (100, lambda n: sync({"description": "x" * n})),
    "options": (25, lambda n: sync({"options": [option(f"o{i}") for i in range(n)]})),
    "choices": (25, lambda n: sync({"options": [option(choices=choices(n))]})),
    "choice": (100, lambda n: sync({"options": [option(choices=choices(1, n))]})),
    "command total": (
        79,
        lambda n: sync({"options": [option(name, choices=choices(25, n)) for name in "ab"]}),
    ),
}


@pytest.mark.parametrize("name", LIMITS)
def test_each_limit_may_be_reached_but_not_passed(name):
    most, check = LIMITS[name]
    check(most)
    with pytest.raises(Refused):
        check(most + 1)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (rows([button()], [button()]), "duplicated"),
        (rows([]), "0 items"),
        (rows([button(), select()]), "alone"),
        (rows([select(0)]), "0 items"),
        (rows([select(max_values=3)]), "max_values"),
        (rows([select(options=[{"label": "a", "value": "v"}] * 2)]), "duplicated"),
        (rows([button(label="")]), "needs a label"),
        (rows([button(style=5, url="https://example.invalid")]), "link button"),
        (rows([button(emoji={"name": "💡"})]), "no emoji"),
        ({"embeds": [{"title": "x"}]}, "no embeds"),
        ({"content": 7}, "string"),
        ({"allowed_mentions": {"parse": ["users"], "users": ["1"]}}, "both"),
    ],
)
def test_a_malformed_message_is_refused_with_its_cause(fields, cause):
    with pytest.raises(Refused, match=cause):
        message(fields)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ({"name": "Play"}, "invalid name"),
        ({"name": "two words"}, "invalid name"),
        ({"options": [option(), option()]}, "duplicated"),
        ({"options": [option("a"), option("b", required=True)]}, "go first"),
        ({"options": [option("a", type=1), option("b")]}, "mixed"),
        ({"options": [option(type=1, options=[option(type=1)])]}, "nested"),
        ({"options": [option(choices=choices(1), autocomplete=True)]}, "both"),
        ({"options": [option(type=4, choices=choices(1))]}, "wrong type"),
    ],
)
def test_a_malformed_command_is_refused_with_its_cause(command, cause):
    with pytest.raises(Refused, match=cause):
        sync(command)
