"""Draws any screen as JSON, for the page's one drawer."""

import asyncio
from base64 import b64encode
from typing import Literal
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from bot.present.screen import Choice, Menu, Screen
from bot.present.targets import Act, Analyse, Copy, Page, Share, Start
from bot.present.text import SpanKind, Text, Tone, as_lines
from bot.render.looks import Look
from bot.services.playing.kinds import Action


class SpanJson(BaseModel):
    text: str
    kind: SpanKind
    strong: bool
    at: int
    """Seconds since 1970, for the kinds that are times. The page words those itself."""


class LineJson(BaseModel):
    spans: list[SpanJson]
    icon: str
    tone: Tone


class RowJson(BaseModel):
    place: str
    name: str
    cells: list[str]
    own: bool


class PictureJson(BaseModel):
    src: str
    alt: str


class ChoiceJson(BaseModel):
    """It has one of the fields from `start` on."""

    label: str
    detail: str
    style: Literal["plain", "main", "danger"]
    turns: bool
    current: bool
    enabled: bool
    start: dict[str, str] | None = None
    """The body for `POST api/games`."""
    page: str | None = None
    """`GET api/pages/` and this gives a screen."""
    change: str | None = None
    """`POST api/pages/` and this gives the screen that takes this one's place."""
    action: str | None = None
    """One of the shown game's `actions`."""
    analyse: str | None = None
    """The id of a game to open on the analysis board."""
    share: str | None = None
    """The id of a game, for `POST api/games/ID/share`."""
    copy_text: str | None = Field(None, serialization_alias="copy")
    """Text for the clipboard."""


class GroupJson(BaseModel):
    label: str
    choices: list[ChoiceJson]


class ScreenJson(BaseModel):
    title: LineJson | None
    figures: list[LineJson]
    lines: list[LineJson]
    table: list[RowJson]
    footer: list[LineJson]
    picture: PictureJson | None
    choices: list[GroupJson]


async def screen_json(screen: Screen, look: Look) -> ScreenJson:
    picture = None
    if screen.picture:
        png = b64encode(await asyncio.to_thread(screen.picture.draw, look)).decode()
        picture = PictureJson(src=f"data:image/png;base64,{png}", alt=screen.picture.alt)
    menus = [row if isinstance(row, Menu) else Menu("", row) for row in screen.choices]
    groups = [GroupJson(label=label, choices=choices_json(*choices)) for label, choices in menus]
    return ScreenJson(
        title=next(iter(lines_json(screen.title)), None),
        figures=lines_json(*screen.figures),
        lines=lines_json(*screen.lines),
        table=[RowJson(**row._asdict()) for row in screen.table],
        footer=lines_json(*screen.footer),
        picture=picture,
        choices=[group for group in groups if group.choices],
    )


def lines_json(*texts: Text) -> list[LineJson]:
    return [
        LineJson(spans=[SpanJson(**span._asdict()) for span in spans], icon=icon, tone=tone)
        for spans, icon, tone in as_lines(texts)
    ]


def choices_json(*choices: Choice) -> list[ChoiceJson]:
    """Those that only chat can act on are left out."""
    ways = ((choice, _way(choice)) for choice in choices)
    return [ChoiceJson.model_validate(choice._asdict() | way) for choice, way in ways if way]


def _way(choice: Choice) -> dict[str, object]:
    target = choice.target
    # As text, since JavaScript's numbers are too short for an id.
    fields = {name: str(value) for name, value in target.model_dump(exclude_defaults=True).items()}
    match target:
        case Start():
            return {"start": {"what": target.name, **fields}}
        case Page():
            address = f"{target.name}?{urlencode(fields)}".removesuffix("?")
            return {"change" if target.writes else "page": address}
        case Act() if target.action is not Action.REPLAY:
            return {"action": target.action}
        case Analyse() | Share():
            return {target.name: fields["id"]}
        case Copy():
            return {"copy_text": target.text}
    return {}
