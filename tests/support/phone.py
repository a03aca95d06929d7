"""A seat's page on a phone, used as a player would use it."""

import time

from playwright.sync_api import expect

DOUBLE_TAP = 0.52  # seconds, after which a second tap on one spot is meant


class Player:
    """With a `delay`, each request takes so many milliseconds more."""

    def __init__(self, tab, delay=0):
        self.tab, self.page, self._free_at, self.errors = tab, tab.page, 0, []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        if delay:
            network = self.page.context.new_cdp_session(self.page)
            slow = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
            network.send("Network.enable")
            network.send("Network.emulateNetworkConditions", slow | {"latency": delay})

    @property
    def lead(self):
        return self.page.locator("#view > section").first

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def field(self, label):
        return self.page.get_by_label(label, exact=True).filter(visible=True).first

    def rest(self):
        self.page.wait_for_timeout(max(self._free_at - time.monotonic(), 0) * 1000)

    def tap(self, target, *, again_after=None):
        """It does not wait for the answer. A second tap lands on whatever is then at that spot."""
        control = self.button(target) if isinstance(target, str) else target
        self.rest()
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if again_after is None:
            self.page.mouse.click(*spot)
        else:
            self._tap_twice(spot, again_after)
        self._free_at = time.monotonic() + DOUBLE_TAP

    def _tap_twice(self, spot, gap):
        """Each event is stamped, so that a busy machine cannot stretch the gap."""
        mouse, start = self.page.context.new_cdp_session(self.page), time.time()
        for delay in 0, gap:
            self.page.wait_for_timeout(delay)
            for kind in "mousePressed", "mouseReleased":
                event = {"type": kind, "x": spot[0], "y": spot[1], "button": "left"}
                stamp = {"clickCount": 1, "timestamp": start + delay / 1000}
                mouse.send("Input.dispatchMouseEvent", event | stamp)
        mouse.detach()

    def settle(self):
        expect(self.page.locator(".waiting")).to_have_count(0)
        self._free_at = max(self._free_at, time.monotonic() + 0.22)
        assert self.errors == []

    def press(self, target, **options):
        self.tap(target, **options)
        self.settle()

    def unfold(self, words):
        self.press(self.page.locator("summary", has_text=words).first)

    def hears(self, words):
        expect(self.page.get_by_role("log")).to_contain_text(words)

    def reads(self, words):
        expect(self.lead).to_contain_text(words)
