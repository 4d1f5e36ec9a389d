"""Slash commands and their buttons. A new group of them is one more entry in `FEATURES`."""

from bot.chat.commands.admin import Admin
from bot.chat.commands.choices import Choices
from bot.chat.commands.competitions import Competitions
from bot.chat.commands.dailies import Dailies
from bot.chat.commands.duels import Duels
from bot.chat.commands.games import Games
from bot.chat.commands.guide import Guide
from bot.chat.commands.looking import Looking
from bot.chat.commands.moves import Moves
from bot.chat.commands.puzzles import Puzzles
from bot.chat.commands.races import Races
from bot.chat.commands.reminders import Reminders
from bot.chat.commands.reviews import Reviews
from bot.chat.commands.settings import Settings
from bot.chat.commands.standings import Standings
from bot.chat.commands.starting import Starting
from bot.chat.commands.web import Web

FEATURES = (
    Starting,
    Puzzles,
    Guide,
    Dailies,
    Games,
    Web,
    Moves,
    Looking,
    Reviews,
    Duels,
    Races,
    Competitions,
    Standings,
    Reminders,
    Settings,
    Admin,
    Choices,
)
