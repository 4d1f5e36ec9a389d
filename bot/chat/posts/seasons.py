"""The post that ends a season."""

from bot.chat.drawing import button, marked_up
from bot.chat.markup import lines
from bot.chat.screen import Screen
from bot.chat.screens.contest import standing_lines
from bot.language import _
from bot.present.medals import medals_line
from bot.present.scores import podium, points_score
from bot.present.screen import Choice
from bot.present.season import Season, champions_line, month_name, play_choice, season_title
from bot.services.calendar import month_start
from bot.services.hub import Services
from bot.services.league.leaderboards import PAGE_SIZE
from bot.storage.posts import Post

# Enough to count the players in any likely tie on the podium.
PODIUM_ROWS = 500


async def season_post(services: Services, post: Post) -> Screen | None:
    month = month_start(post.subject)
    top = await services.seasons.table(post.guild_id, month, PODIUM_ROWS)
    if not top:
        # All its players have deleted their data since.
        return None
    text = lines(
        f"## 🏆 {_('The {month} season is over', month=month_name(month))}",
        marked_up(champions_line([each for each in top if each.place == 1 and each.points])),
        standing_lines(top[:PAGE_SIZE], None, points_score),
        marked_up(medals_line(await services.seasons.medals(post.guild_id, month))),
        f"-# {_('A new season has begun, and everyone starts from 0.')}",
    )
    table = Choice(_("Full table"), Season(month=post.subject))
    picture = podium(season_title(month), _("Final standings"), top, points_score)
    return Screen(text, [[button(table), button(play_choice())]], picture)
