"""Debian's Firefox and WebKit, which Playwright can't drive, kept from all but loopback.

Firefox speaks WebDriver BiDi over a socket, and WebKit plain WebDriver over HTTP. Both get a proxy
that refuses every connection, and go round it only for 127.0.0.1.
"""

import asyncio
import json
import os
import shutil
import signal
import socket
from contextlib import asynccontextmanager, contextmanager

from aiohttp.test_utils import unused_port

from harness.web_page import Places
from tests.browser import lacking
from tests.operations.pooler import listening
from tests.web.pages import PHONE

_PATIENCE = 90
_FIREFOX_OFFLINE = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
# Each process that Firefox need not start saves CPU time.
_FIREFOX_SMALL = {"dom.ipc.processPrelaunch.enabled": False, "fission.autostart": False}
_CENTRE = """(name) => {
    const found = [...document.querySelectorAll("button")].find((each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        const reached = each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        return reached && (each.ariaLabel ?? each.textContent).trim().startsWith(name);
    });
    const box = found?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Browser(Places):
    pointer = "mouse"

    async def until(self, function, argument=None):
        async with asyncio.timeout(_PATIENCE):
            while not (found := await self.evaluate(function, argument)):
                await asyncio.sleep(0.05)
        return found

    async def settled(self):
        await self.until("() => document.body?.getAttribute('aria-busy') === 'false'")

    async def drag(self, start, *path):
        """With no path, it is a tap."""
        first, *rest = (
            {"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, *path)
        )
        down, up = ({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        source = {"type": "pointer", "id": "hand", "parameters": {"pointerType": self.pointer}}
        await self.perform(source | {"actions": [first, down, *rest, up]})

    tap = drag

    async def press(self, name):
        await self.tap(await self.until(_CENTRE, name))

    async def type(self, keys):
        presses = [{"type": f"key{way}", "value": key} for key in keys for way in ("Down", "Up")]
        await self.perform({"type": "key", "id": "keys", "actions": presses})


class Firefox(Browser):
    pointer = "touch"

    @classmethod
    @asynccontextmanager
    async def started(cls, http, folder):
        program = shutil.which("firefox-esr") or lacking("firefox-esr")
        port, self = unused_port(), cls()
        with _refusing_port() as proxy:
            proxies = {"network.proxy.http_port": proxy, "network.proxy.ssl_port": proxy}
            settings = (_FIREFOX_OFFLINE | _FIREFOX_SMALL | proxies).items()
            lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings]
            (folder / "user.js").write_text("".join(lines))
            options = "--headless", "--profile", folder, f"--remote-debugging-port={port}"
            async with (
                _running(folder, port, program, *options),
                http.ws_connect(f"ws://127.0.0.1:{port}/session") as self._socket,
            ):
                await self._send("session.new", capabilities={})
                tree = await self._send("browsingContext.getTree")
                self._tab = {"context": tree["contexts"][0]["context"]}
                await self._send("browsingContext.setViewport", **self._tab, viewport=PHONE)
                yield self

    async def goto(self, url):
        await self._send("browsingContext.navigate", **self._tab, url=url, wait="complete")

    async def reload(self):
        await self._send("browsingContext.reload", **self._tab, wait="complete")

    async def perform(self, actions):
        await self._send("input.performActions", **self._tab, actions=[actions])

    async def evaluate(self, function, argument=None):
        call = f"(async () => JSON.stringify(await ({function})({json.dumps(argument)}) ?? null))()"
        answer = await self._send(
            "script.evaluate", expression=call, target=self._tab, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    async def _send(self, method, **params):
        await self._socket.send_json({"id": 1, "method": method, "params": params})
        answer = await self._socket.receive_json(timeout=_PATIENCE)
        assert answer["type"] == "success", answer
        return answer["result"]


class WebKit(Browser):
    @classmethod
    @asynccontextmanager
    async def started(cls, http, folder):
        programs = [shutil.which(each) or lacking(each) for each in ("xvfb-run", "WebKitWebDriver")]
        port, self = unused_port(), cls()
        self._http, self._url = http, f"http://127.0.0.1:{port}"
        with _refusing_port() as refusing:
            proxy = {"proxyType": "manual", "noProxy": ["127.0.0.1"]}
            proxy |= dict.fromkeys(("httpProxy", "sslProxy"), f"127.0.0.1:{refusing}")
            async with _running(folder, port, programs[0], "-a", programs[1], f"--port={port}"):
                made = await self._send("session", capabilities={"alwaysMatch": {"proxy": proxy}})
                self._url += f"/session/{made['sessionId']}"
                yield self

    async def goto(self, url):
        await self._send("url", url=url)

    async def reload(self):
        await self._send("refresh")

    async def perform(self, actions):
        await self._send("actions", actions=[actions])

    async def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return await self._send("execute/sync", script=script, args=[argument])

    async def _send(self, command, **body):
        async with self._http.post(f"{self._url}/{command}", json=body) as response:
            answer = await response.json()
        assert response.ok, answer
        return answer["value"]


@contextmanager
def _refusing_port():
    """Taken, so that nothing else can answer there, but not listened on."""
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        yield taken.getsockname()[1]


@asynccontextmanager
async def _running(home, port, *command):
    settings = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)}
    # Drawing in software through OpenGL is the slowest way, and GTK would look for a desktop.
    settings |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    process = await asyncio.create_subprocess_exec(*command, env=settings, start_new_session=True)
    try:
        async with asyncio.timeout(_PATIENCE):
            while not await listening(port):
                assert process.returncode is None, f"{command[0]} has ended"
                await asyncio.sleep(0.1)
        yield
    finally:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGTERM)
        await process.wait()
