"""Which post went wrong and why, worded for a server's admins."""

from datetime import date

from bot.chat.markup import lines, plain, shown_name
from bot.chat.posts.permissions import permission_names
from bot.language import N_, _, format_date, listed, ngettext
from bot.present.season import month_name
from bot.services.calendar import month_start
from bot.services.posting.problems import Cause, Obstacle
from bot.services.posting.setup import Failure
from bot.services.titles import challenge_title
from bot.storage.challenges import Kind
from bot.storage.posts import PostKind

FAILURES_NAMED = 8
_REASONS = {
    Cause.SERVER_AWAY: N_("I could not reach this server."),
    Cause.CHANNEL_DELETED: N_("The channel has been deleted."),
    Cause.PERMISSIONS: N_("I need {detail} in {channel}."),
    Cause.AUTOMOD: N_("This server's AutoMod blocked it."),
    Cause.REFUSED: N_("Discord refused it: {detail}"),
    Cause.NO_ANSWER: N_("Discord did not answer."),
    Cause.NOT_TRIED: N_("I was offline when it was due."),
    Cause.ROLE_DELETED: N_("That role has been deleted. Choose another."),
    Cause.ROLE_PERMISSION: N_(
        "I need the Manage Roles permission to give {role}. Turn it on for my role under Server "
        "Settings, Roles."
    ),
    Cause.ROLE_ORDER: N_(
        "I can give only roles that are below my own. Drag my role above {role} under Server "
        "Settings, Roles."
    ),
    Cause.ROLE_MANAGED: N_("Discord lets nobody give {role} by hand. Make a new role for this."),
    Cause.ROLE_POWERFUL: N_(
        "{role} has moderators' permissions, which a game should not hand out. Choose a role "
        "without them."
    ),
    Cause.ROLE_EVERYONE: N_("I don't ping everyone. Choose a role that members can leave."),
    Cause.ROLE_SILENT: N_(
        "My ping of {role} would notify nobody. Turn on “Allow anyone to @mention this role” "
        "under Server Settings, Roles."
    ),
}


def reason(obstacle: Obstacle, channel_id: int | None) -> str:
    """What stands in the way, and what an admin can do about it."""
    cause, detail = obstacle.cause, obstacle.detail
    shown = (
        listed(permission_names(detail.split())) if cause == Cause.PERMISSIONS else plain(detail)
    )
    return _(_REASONS[cause], detail=shown, role=f"<@&{detail}>", channel=f"<#{channel_id}>")


def failure_lines(failures: list[Failure]) -> str:
    """Each post by name. Posts that failed for the same reason share one statement of it."""
    by_reason: dict[str, list[str]] = {}
    for failure in failures[:FAILURES_NAMED]:
        state = (
            _("Never sent: {post}", post=_post_name(failure))
            if failure.given_up
            else _("Stuck, and still being tried: {post}", post=_post_name(failure))
        )
        why = reason(failure.problem, failure.post.channel_id)
        by_reason.setdefault(why, []).append(f"- {state}")
    more = len(failures[FAILURES_NAMED:])
    return lines(
        *(lines(f"⚠️ {why}", *named) for why, named in by_reason.items()),
        ngettext("{n} more post has failed.", "{n} more posts have failed.", more)
        if more
        else None,
    ) or _("No post has failed.")


def _post_name(failure: Failure) -> str:
    post, challenge = failure.post, failure.challenge
    if post.kind == PostKind.DAILY:
        day = format_date(date.fromisoformat(post.subject), "d MMM")
        return _("the daily post of {day}", day=day)
    if post.kind == PostKind.SEASON:
        return _("the end of the {month} season", month=month_name(month_start(post.subject)))
    if post.kind == PostKind.ROLE:
        return _("moving the champion's role")
    if post.kind == PostKind.WELCOME:
        return _("my welcome to this server")
    if challenge is None or challenge.kind == Kind.DUEL:
        if post.kind == PostKind.FINAL:
            return _("a result in {channel}", channel=f"<#{post.channel_id}>")
        return _("news of a duel in {channel}", channel=f"<#{post.channel_id}>")
    name = shown_name(challenge_title(challenge))
    if post.kind == PostKind.FINAL:
        return _("the result of {competition}", competition=name)
    if post.kind == PostKind.ALL_FINISHED:
        return _("the offer to end {competition}", competition=name)
    if post.kind in (PostKind.START, PostKind.CALL):
        return _("the start of {competition}", competition=name)
    return _("the next deal of {competition}", competition=name)
