"""Help, the rules, and the privacy notice."""

from functools import partial

from bot.chat.markup import lines
from bot.chat.screen import Button, Picture, Screen, action, main_button
from bot.engine.rules import BUILD_NAMES, Build, Rules, Spaces
from bot.render.lesson import rules_picture

HELP = Screen(
    lines(
        "**Two-deck solitaire.** Send all 104 cards home. The buttons are your legal moves.",
        "`/play` starts a deal that can be won",
        "`/board` brings your game back",
        "`/daily` and `/duel` are ranked",
        "`/leaderboard` `/stats` `/archive`",
        "`/hint` `/undo` `/find` `/review`",
        "`/rules` `/resign` `/export`",
        "`/settings` has themes and text boards",
        "`/move` takes typed moves, like `9h ts`, `d` (draw), `35` (column 3 to 5), "
        "`w5` (waste to 5) or `3f` (home)",
        "-# Your data: `/privacy info`. Admins: `/admin channel`, `/competition create`.",
    ),
    [
        [
            main_button("Play", action("new")),
            Button("Daily", action("daily")),
            Button("Rules", action("rules")),
        ]
    ],
)

PRIVACY = Screen(
    lines(
        "**What I store**",
        "- Your Discord id and display name, and your settings.",
        "- Your games, with their moves and the channel and message of each board.",
        "- The servers where you played a daily, your duels and competitions, and admins' "
        "rulings on your results.",
        "I can't read your messages. Your results show in those servers, and on global boards "
        "only if you opt in. Anyone can ask for your `/stats`.",
        "`/privacy export` gives you a copy. `/privacy delete` erases it at once; only a hash "
        "stays, to bar a second try, until each open challenge ends. The operator's backups and "
        "messages already posted are not changed.",
    )
)

_EXAMPLES = {Build.ALTERNATE: "9♥ on 10♠", Build.ANY: "9♥ on 10♦", Build.SUIT: "9♥ on 10♥"}


def rules_screen(rules: Rules) -> Screen:
    filler = (
        "any card or run" if rules.spaces is Spaces.ANY else "only a King, or a run headed by one"
    )
    passes = "An empty stock turns over, as often as you like" if rules.redeals else "No redeal"
    text = lines(
        f"**{rules.title}**",
        "- Send all 104 cards home: eight piles, two a suit, from Ace up to King. None comes back.",
        f"- Columns build down, {BUILD_NAMES[rules.build]}: {_EXAMPLES[rules.build]}. "
        "A face-up run built that way moves together.",
        "- A face-down card turns up when it is uncovered.",
        f"- An empty column takes {filler}.",
        f"- Draw one card at a time; only the top of the waste plays. {passes}.",
    )
    alt = f"The rules of {rules.title} by example, as listed in the message."
    return Screen(text, picture=Picture(partial(rules_picture, rules), alt, name="rules.png"))
