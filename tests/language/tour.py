"""Runs every command and presses every kind of button, and collects all that people are shown."""

from bot.services.calendar import DAY, MINUTE

# These end what the rest of a scene needs, so a scene presses them itself.
FINAL = {"resigned", "forget", "remind-stop", "accept", "decline", "withdraw", "ended-early"}


class Tour:
    """Names are written without letters, so that every letter comes from the bot."""

    def __init__(self, arena, locale):
        self.arena, self.locale = arena, locale
        self.texts, self.labels, self.commands, self.pressed = set(), set(), set(), set()
        self.public, self._in_scene = set(), set()
        arena.expect_pings = True
        arena.discord.history.watchers.append(self._read)
        self.admin, self.rival = (arena.player(name=name, admin=True) for name in ("№1", "№2"))
        self.admin.seat.locale = self.rival.seat.locale = locale

    async def take(self):
        await self.arena.discord.set_locale(self.arena.guild, self.locale)
        scenes = (self._setting_up, self._game, self._ended_games, self._puzzles, self._dailies)
        scenes += (self._race,)
        for scene in (*scenes, self._duels, self._competition, self._next_month, self._leaving):
            self._in_scene = set()
            await scene(self.admin, self.rival)
        return self

    async def _setting_up(self, admin, rival):
        role = self.arena.discord.add_role(self.arena.guild, "№3", above_bot=True)
        await self._run(admin, "admin status", "leaderboard", "season", "stats", "board", "undo")
        await self._run(admin, "admin champion", "admin ping", role=role)
        await self._run(admin, "admin settings", hour=9, zone="UTC")
        await self._run(admin, "admin channel", "admin status", "privacy info", "settings")
        await self._run(rival, "remind")
        await self._run(rival, "remind", hour=18, zone="UTC")

    async def _game(self, player, other):
        board = await player.command("play")
        await self._hear(other, other.press(board.buttons[-1].custom_id, board))
        await self._explore(player, board)
        for moves in ("ddd", "11", "99", "d 1f 2f 3f 4f", "as 9h", "??"):
            await self._run(player, "move", moves=moves)
        await self._run(player, "find", card="9h")
        await self._run(player, "hint", "undo", "redo", "restart", "export", "board", "rules")
        await self._suggest(player, "move", moves="")
        await self._suggest(player, "board", game="")
        await player.command("settings", display="text")
        self._in_scene = set()
        await self._run(player, "play", game="interchange", seed="1")
        await self._run(player, "puzzle", game="interchange")
        await player.command("settings", display="picture")

    async def _ended_games(self, player, _other):
        await player.command("play", game="interchange")
        solution = await player.solution()
        await player.command("settings", autoplay=False)
        await player.type_moves(solution[:-1])
        await self._press(player, player.last, "finish")
        await self._explore(player, player.last)
        self._in_scene = {"new", "deal", "replay"}
        await player.command("play")
        await player.type_moves((await player.solution())[:9])
        await self._explore(player, await self._resign(player))
        await self._run(player, "review")

    async def _puzzles(self, player, _other):
        await self._run(player, "puzzle", difficulty="medium")
        await player.command("puzzle", run=True)
        await player.play_out()
        await self._press(player, player.last, "run-on")
        for _ in range(3):
            await player.slip()
        await self._explore(player, player.last)
        await self._run(player, "leaderboard", by="rating")
        await self._run(player, "puzzle", recent=True)
        await self._run(player, "help", "learn")

    async def _dailies(self, first, second):
        for game in ("puzzle", "alternations", "interchange"):
            await first.command("daily", game=game)
            await self._run(first, "hint", "export")
            await first.play_out()
            self._in_scene = {"daily"}
            await self._explore(first, first.last)
        await second.command("daily", game="alternations")
        await second.play_out(20, resign=False)
        await self._run(first, "daily", "leaderboard", "season", "stats")
        await self._run(first, "leaderboard", by="cards", period="all", scope="global")
        await self.arena.wait_until("2027-03-02T00:03Z")
        await self._run(second, "daily")
        await self.arena.wait(DAY)
        self._in_scene = set()
        for post in list(self.arena.channel.messages):
            if not post.origin:
                await self._explore(second, post)
        await self._run(first, "archive")
        await self._suggest(first, "admin export", table="")
        await self._run(first, "admin export")
        found = await self._suggest(first, "admin void", player=second.user, result="")
        await self._run(first, "admin record", "admin void", player=second.user, result=found)
        await self._run(first, "admin hide", player=second.user)
        await self._run(first, "admin hide", player=second.user, undo=True)

    async def _duels(self, host, guest):
        await self._press(host, await host.command("duel"), "withdraw")
        await self._press(guest, await host.command("duel", opponent=guest.user), "decline")
        card = await guest.command("duel", opponent=host.user, puzzle=True)
        await self._run(guest, "board")
        await self._press(host, card, "accept")
        await host.play_out()
        await self._press(guest, self.arena.discord.current(card), "duel")
        await guest.play_out(1, resign=False)
        await self._explore(guest, await self._resign(guest))
        await self.arena.tick()
        await self._explore(host, self.arena.discord.current(card))
        self.commands.add("duel")

    async def _race(self, host, guest):
        self.commands.add("race")
        card = await host.command("race", puzzles=2, game="interchange")
        await self.arena.tick()
        for kind in ("race-join", "race-go", "race-leave", "race-leave", "race-join"):
            await self._press(guest, card, kind)
        await self._press(host, card, "race-go")
        for seconds in (3, 7):
            await self.arena.wait(seconds)
        await host.slip()
        await host.play_out()
        await self._press(host, host.last, "race-on")
        await host.play_out()
        await self._explore(host, host.last)
        await self.arena.wait(15 * MINUTE)
        await self._explore(guest, self.arena.discord.current(card))
        await self._press(guest, self.arena.discord.current(card), "race-again")
        await self.arena.wait(10 * MINUTE)

    async def _competition(self, admin, player):
        create = "competition create"
        await self._run(admin, create, name="№4", start="??")
        await self._run(admin, create, name="№4", length="2d", deals=2, pace="daily", weekly=True)
        card = await admin.command(create, name="№5", length="1h", puzzle=True)
        await self._press(player, card, "compete")
        await player.play_out()
        await self._explore(player, player.last)
        await self._run(player, "competition list", "competition standings")
        await self._press(admin, card, "compete")
        await self._run(admin, "competition end", name="№5")
        await admin.play_out()
        await self.arena.tick()
        await self._press(admin, await admin.command("competition end"), "ended-early")
        await self.arena.wait(DAY)
        self._in_scene = set()
        await self._run(player, "competition standings", name="№5")
        found = await self._suggest(admin, "competition cancel", name="№4")
        await self._run(admin, "competition cancel", name=found)

    async def _next_month(self, admin, _other):
        self.arena.clock.now += 29 * DAY
        await self.arena.wait(DAY)
        found = await self._suggest(admin, "season", month="")
        await self._run(admin, "season", month=found)
        await self._run(admin, "stats", "admin status", "admin stop")

    async def _leaving(self, _admin, player):
        await self._press(player, await player.command("remind"), "remind-stop")
        await self._run(player, "privacy export", "privacy delete")
        await self._press(player, await player.command("privacy delete"), "forget")

    async def _resign(self, player):
        self.commands.add("resign")
        return await self._press(player, await player.command("resign"), "resigned")

    async def _run(self, player, /, *commands, **options):
        for command in commands:
            self.commands.add(command)
            await self._explore(player, await player.command(command, **options))

    async def _suggest(self, player, command, /, **options):
        """Returns the value of the last suggestion."""
        found = await player.seat.autocomplete(command, **options)
        self.texts.update(name for name, _value in found)
        return found[-1][1]

    async def _explore(self, player, message):
        """Try each kind of component on the message that the scene has not tried, depth first."""
        if not message:
            return
        for each in *message.selects, *(each for each in message.buttons if not each.disabled):
            kind = _kind(each)
            if kind not in self._in_scene | FINAL:
                self._in_scene.add(kind)
                await self._explore(player, await self._use(player, message, each))

    async def _press(self, player, message, kind):
        button = next(each for each in message.buttons if _kind(each) == kind)
        return await self._use(player, message, button)

    async def _use(self, player, message, component):
        self.pressed.add(_kind(component))
        message = self.arena.discord.current(message)
        if not message:
            return None
        custom_id = await self._up_to_date(component.custom_id)
        if not hasattr(component, "options"):
            return await self._hear(player, player.press_id(custom_id, message))
        if component in message.selects:
            return await player.choose(component.options[-1].value, message, menu=custom_id)
        return None

    async def _hear(self, player, pressing):
        message = await pressing
        if modal := player.answer.modal:
            (box,) = modal.inputs
            self.texts.update((modal.title, box.label, box.placeholder))
            message = await player.submit(modal, "9h")
        return message

    async def _up_to_date(self, custom_id):
        """The same press, on the version that its game has reached since."""
        name, *words = custom_id.split(":")
        if len(words) > 1 and words[0].isdigit():
            sql = "SELECT version FROM games WHERE id = :id"
            for row in await self.arena.query(sql, id=int(words[0])):
                words[1] = str(row["version"])
        return ":".join((name, *words))

    def _read(self, message):
        self.texts.add(message.text)
        if message.channel_id == self.arena.channel.id and not message.ephemeral:
            self.public.update((message.text, *(each.label for each in message.buttons)))
        self.texts.update(each.description or "" for each in message.attachments)
        self.labels.update(each.label for each in message.buttons)
        for menu in message.selects:
            self.labels.add(menu.placeholder)
            for option in menu.options:
                self.labels.update((option.label, option.description or ""))


def _kind(component):
    return component.custom_id.partition(":")[0].partition("#")[0]
