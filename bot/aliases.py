"""Names of release 1.0.0 that have moved. Each still works, with a DeprecationWarning."""

import sys
import warnings
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

# Each old name, and its new one. A key is a module, or a module and a name in it after a colon.
ALIASES = {
    "bot.analysis.board:Board": "bot.analysis.board:SearchState",
    "bot.chat.boards:TOKEN_SECONDS": "bot.chat.removal:TOKEN_SECONDS",
    "bot.chat.boards:UNKNOWN_MESSAGE": "bot.chat.removal:UNKNOWN_MESSAGE",
    "bot.chat.cards": "bot.chat.screens",
    "bot.chat.screens.daily:daily_post": "bot.chat.screens.daily_post:daily_post",
    "bot.chat.screens.daily:shared_result": "bot.chat.screens.share:shared_result",
    "bot.chat.feature:BUILDS": "bot.chat.choices:BUILDS",
    "bot.chat.feature:DAILIES": "bot.chat.choices:DAILIES",
    "bot.chat.feature:DIFFICULTIES": "bot.chat.choices:DIFFICULTIES",
    "bot.chat.feature:GAMES": "bot.chat.choices:GAMES",
    "bot.chat.feature:HOUSE_RULE_HELP": "bot.chat.choices:HOUSE_RULE_HELP",
    "bot.chat.feature:SPACES": "bot.chat.choices:SPACES",
    "bot.chat.feature:check_may_attach": "bot.chat.access:check_may_attach",
    "bot.chat.feature:choices": "bot.chat.choices:choices",
    "bot.chat.feature:managed_server": "bot.chat.access:managed_server",
    "bot.chat.feature:matching": "bot.chat.autocomplete:matching",
    "bot.chat.feature:picked": "bot.chat.autocomplete:picked",
    "bot.chat.feature:server_group": "bot.chat.access:server_group",
    "bot.chat.feature:suggesting": "bot.chat.autocomplete:suggesting",
    "bot.chat.metrics:PROBE_SECONDS": "bot.chat.health:PROBE_SECONDS",
    "bot.chat.metrics:serving": "bot.chat.health:serving",
    "bot.chat.screens.controls:every_move_rows": "bot.chat.screens.more:every_move_rows",
    "bot.chat.screens.controls:offered_moves": "bot.services.offers:offered_moves",
    "bot.services.dealer": "bot.services.deal_pool",
    "bot.storage.standings:daily_in_server": "bot.storage.daily_results:table",
    "bot.storage.totals:Board": "bot.storage.totals:LeaderboardKey",
}
_WITH_OLD_NAMES = {old.partition(":")[0] for old in ALIASES if ":" in old}


class _Finder(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        for old, new in ALIASES.items():
            if f"{name}.".startswith(f"{old}."):
                return ModuleSpec(name, _MovedModule(new + name.removeprefix(old)))
        spec = PathFinder.find_spec(name, path) if name in _WITH_OLD_NAMES else None
        if spec and spec.origin:
            spec.loader = _ModuleWithOldNames(name, spec.origin)
        return spec


class _MovedModule(Loader):
    """Makes the old name of a module refer to the new module itself."""

    def __init__(self, new: str) -> None:
        self.new = new

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self.new)
        _warn(module.__name__, self.new)


class _ModuleWithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_old_name, module.__name__)


def _old_name(module: str, name: str) -> object:
    new = ALIASES.get(f"{module}:{name}")
    if new is None:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    _warn(f"{module}.{name}", new.replace(":", "."))
    new_module, _, new_name = new.partition(":")
    return getattr(import_module(new_module), new_name)


def _warn(old: str, new: str) -> None:
    warnings.warn(f"{old} is now {new}", DeprecationWarning, stacklevel=3)


def install() -> None:
    sys.meta_path.insert(0, _Finder())
