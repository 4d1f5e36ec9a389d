"""Why a post failed, as facts that are worded when an admin reads them."""

import json
from enum import StrEnum


class Cause(StrEnum):
    SERVER_AWAY = "server_away"
    CHANNEL_DELETED = "channel_deleted"
    PERMISSIONS = "permissions"
    AUTOMOD = "automod"
    REFUSED = "refused"
    NO_ANSWER = "no_answer"
    NOT_TRIED = "not_tried"
    ROLE_DELETED = "role_deleted"
    ROLE_PERMISSION = "role_permission"
    ROLE_ORDER = "role_order"
    ROLE_MANAGED = "role_managed"
    ROLE_POWERFUL = "role_powerful"
    ROLE_EVERYONE = "role_everyone"
    ROLE_SILENT = "role_silent"


class Obstacle(Exception):
    """Discord surely has not done what was asked, and will not until something changes.

    `detail` is Discord's own words, a role's id, or permission flags parted by spaces.
    """

    def __init__(self, cause: Cause, detail: str = "") -> None:
        super().__init__(cause, detail)
        self.cause = cause
        self.detail = detail

    def encoded(self) -> str:
        return json.dumps(vars(self))

    @classmethod
    def decoded(cls, stored: str) -> "Obstacle":
        facts = json.loads(stored)
        return cls(Cause(facts["cause"]), facts["detail"])
