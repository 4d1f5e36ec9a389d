"""Blanking the secrets that addresses hold."""

import re

BLANK = "[secret]"
_IN_ADDRESSES = re.compile(
    # An interaction's token.
    r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+"
    # A database's password, before the host or as an option. A path keeps one / of the two.
    r"|(://[^/\s:@]*:|postgres(?:ql)?:/[^/\s:@]*:)\S+(?=@)"
    r"|(password=)\S+"
)


def without_secrets(text: str) -> str:
    return _IN_ADDRESSES.sub(rf"\1\2\3{BLANK}", text)
