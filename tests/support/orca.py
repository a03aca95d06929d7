"""Orca, reading a page in a real browser. With no synthesiser, it logs each thing that it says."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from support.checkers import program

# Orca refuses to start beside another of the same user's.
_ONE_AT_A_TIME = Path(tempfile.gettempdir(), "kitgen-tests-orca.lock")
_PATIENCE = 90  # seconds, for what is sure to come
_UTTERANCE = re.compile(
    r"SPEECH OUTPUT: '(.*?)' ?(?:voice=\w+)? ?(?:\[?\{.*?|None)?\n(?=\d\d:|\n|[A-Zv^]|\Z)", re.S
)
_SETTINGS = {
    "general": dict.fromkeys(
        ("sayAllOnLoad", "enableKeyEcho", "enableBraille", "enableSound"), False
    ),
    "profiles": {"default": {"profile": ["Default", "default"]}},
    "pronunciations": {},
    "keybindings": {},
}
_SILENT_AND_UNBUFFERED = """import orca.debug, orca.speech
orca.debug.debugFile.reconfigure(line_buffering=True)
orca.speech.init = lambda: None
"""
_FIREFOX = {
    **dict.fromkeys(
        (
            "app.normandy.enabled",
            "browser.aboutwelcome.enabled",
            "browser.ml.enable",
            "browser.preonboarding.enabled",
            "browser.shell.checkDefaultBrowser",
            "browser.translations.enable",
            "datareporting.healthreport.uploadEnabled",
            "datareporting.policy.dataSubmissionEnabled",
            "dom.push.connection.enabled",
            "general.smoothScroll",
            "network.captive-portal-service.enabled",
            "network.connectivity-service.enabled",
            "security.sandbox.warn_unprivileged_namespaces",
        ),
        False,
    ),
    "accessibility.force_disabled": -1,
    "browser.region.network.url": "",
    "browser.startup.homepage_override.mstone": "ignore",
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "termsofuse.bypassNotification": True,
    "ui.caretBlinkTime": 0,
}
_CHROMIUM = (
    *("--test-type", "--force-renderer-accessibility", "--no-first-run", "--disable-gpu"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
    *("--password-store=basic", "--start-maximized"),
)


class Listener:
    """Each method acts, and gives what Orca then said, with " | " between utterances."""

    def __init__(self, home, stack):
        self._home, self._stack, self._browser = home, stack, stack.enter_context(ExitStack())
        self._log, self._read, self._last = home / "orca.log", 0, ""
        self._environment = {
            "PATH": "/usr/bin:/bin",  # Orca needs the system's Python
            "HOME": str(home),
            "XDG_RUNTIME_DIR": str(home),
            "XDG_SESSION_TYPE": "x11",
            "LANG": "C.UTF-8",
            "GNOME_ACCESSIBILITY": "1",
            "ACCESSIBILITY_ENABLED": "1",
            "GSETTINGS_BACKEND": "memory",
            "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1",
            "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",
        }

    def open(self, page, browser="firefox"):
        """A file or a loopback address, in a new browser. In a PDF, press Insert+a to browse."""
        self._browser.close()
        self._settle()
        self._heard()
        address = page if str(page).startswith("http://") else Path(page).resolve().as_uri()
        profile = tempfile.mkdtemp(dir=self._home)
        if browser == "firefox":
            lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in _FIREFOX.items())
            Path(profile, "user.js").write_text("".join(lines))
            command = [program("firefox-esr"), "--no-remote", "--offline", "--profile", profile]
        else:
            command = [program("chromium"), *_CHROMIUM, f"--user-data-dir={profile}"]
            if os.geteuid() == 0:
                command.append("--no-sandbox")
        self._start(*command, address, stack=self._browser)
        assert self._logs("document web", _PATIENCE), "Orca never met the page"
        self._settle(3)
        return self._heard()

    def press(self, *keys):
        """Keys as xdotool names them: Tab, h, alt+shift+Right."""
        said = []
        for key in keys:
            subprocess.run(
                ["xdotool", "key", "--delay", "40", key], env=self._environment, check=True
            )
            self._logs("SPEECH OUTPUT", 5)
            self._settle()
            self._last = self._heard()
            said.append(self._last)
        return " | ".join(filter(None, said))

    def type(self, text):
        subprocess.run(
            ["xdotool", "type", "--delay", "80", text], env=self._environment, check=True
        )
        self._settle()
        self._last = self._heard()
        return self._last

    def say_all(self):
        """From the caret to the end."""
        start = self.press("KP_Add")
        self._settle(3)
        return " | ".join(filter(None, (start, self._heard())))

    def wait_for(self, words):
        """What more is said by the time that these words are, unless a key has just said them."""
        if words not in self._last:
            self._logs(f"SPEECH OUTPUT: '.*{re.escape(words)}", 20)
        self._last = ""
        self._settle()
        return self._heard()

    def _begin(self):
        home, variables = self._home, self._environment
        (home / "user-settings.conf").write_text(json.dumps(_SETTINGS))
        (home / "orca-customizations.py").write_text(_SILENT_AND_UNBUFFERED)
        # Openbox's usual keys would take those that Orca moves through a table with.
        (home / "rc.xml").write_text('<openbox_config xmlns="http://openbox.org/3.4/rc"/>')
        screen = "-screen", "0", "1280x1000x24", "-nolisten", "tcp"
        variables["DISPLAY"] = ":" + self._first_line(program("Xvfb"), "-displayfd", "1", *screen)
        bus = "dbus-daemon", "--session", "--nofork", "--print-address"
        variables["DBUS_SESSION_BUS_ADDRESS"] = self._first_line(*bus)
        launcher = "/usr/libexec/at-spi-bus-launcher"
        self._start(launcher, "--launch-immediately", "--a11y=1", "--screen-reader=1")
        self._start("openbox", "--config-file", home / "rc.xml")
        self._log.touch()
        self._start(program("orca"), "-u", home, "--debug-file", self._log)
        assert self._logs("Screen reader on", _PATIENCE), "Orca did not start"

    def _start(self, *command, stack=None, stdout=subprocess.DEVNULL):
        process = subprocess.Popen(
            command,
            env=self._environment,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        (stack or self._stack).enter_context(process)
        (stack or self._stack).callback(_end_group, process.pid)
        return process

    def _first_line(self, *command):
        return self._start(*command, stdout=subprocess.PIPE).stdout.readline().decode().strip()

    def _unread(self):
        with self._log.open("rb") as log:
            log.seek(self._read)
            return log.read()

    def _logs(self, pattern, seconds):
        end = time.monotonic() + seconds
        while not (found := re.search(pattern.encode(), self._unread())) and time.monotonic() < end:
            time.sleep(0.05)
        return bool(found)

    def _settle(self, quiet=0.6):
        size, since = None, time.monotonic()
        end = since + _PATIENCE
        while (now := time.monotonic()) - since < quiet and now < end:
            if (grown := self._log.stat().st_size) != size:
                size, since = grown, now
            time.sleep(0.05)

    def _heard(self):
        new = self._unread()
        self._read += len(new)
        said = _UTTERANCE.findall(new.decode(errors="replace"))
        return " | ".join(" ".join(words.split()) for words in said if words.strip())


def _end_group(leader):
    with suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


@contextmanager
def listening():
    program("orca")
    with FileLock(_ONE_AT_A_TIME), ExitStack() as stack:
        home = tempfile.TemporaryDirectory(prefix="orca-", ignore_cleanup_errors=True)
        listener = Listener(Path(stack.enter_context(home)), stack)
        listener._begin()
        stack.callback(listener._browser.close)
        yield listener
