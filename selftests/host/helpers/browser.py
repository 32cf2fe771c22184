# SPDX-License-Identifier: GPL-2.0
"""Uses the HTML report in Debian's Chromium, with a real mouse and keyboard."""
import os
import shutil

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

# For each element with text of its own: the contrast ratio of WCAG 2, and that text.
CONTRASTS = """
const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
const luminance = (rgb) => [.2126, .7152, .0722].reduce((sum, weight, i) => {
  const value = rgb[i] / 255;
  return sum + weight * (value <= .04045 ? value / 12.92 : ((value + .055) / 1.055) ** 2.4);
}, 0);
const hasText = (node) => [...node.childNodes].some((child) => child.data?.trim());
return [...document.body.querySelectorAll("*")]
  .filter((node) => hasText(node) && node.checkVisibility()).map((node) => {
    let opacity = 1, back;
    for (let at = node; at; at = at.parentElement) {
      const style = getComputedStyle(at), colour = channels(style.backgroundColor);
      opacity *= style.opacity;
      back ??= colour[3] === 0 ? undefined : colour;
    }
    const ink = channels(getComputedStyle(node).color)
      .map((value, i) => opacity * value + (1 - opacity) * back[i]);
    const [dark, light] = [luminance(ink), luminance(back)].sort((a, b) => a - b);
    return [(light + .05) / (dark + .05), node.textContent];
  });
"""

# Whether the middle of an element is on the screen, with nothing in front of it.
IS_IN_SIGHT = """
const box = arguments[0].getBoundingClientRect();
return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === arguments[0];
"""


def start_chromium(folder):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.ignore_local_proxy_environment_variables()
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    # No name resolves, so the browser can reach no network. Without its cache of whole pages,
    # Back loads a page anew, as it does in any browser once that cache has dropped the page.
    for flag in ["--headless", "--disable-gpu", "--disable-dev-shm-usage",
                 "--disable-background-networking", "--disable-component-update",
                 "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
                 "--disable-back-forward-cache", "--disable-smooth-scrolling",
                 f"--user-data-dir={folder}"]:
        options.add_argument(flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # The sandbox refuses to start as root.
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Page:
    def __init__(self, driver, path, width=1200, height=1000, scheme="light"):
        self.driver, self.path = driver, path
        self.resize(width, height)
        driver.execute_cdp_cmd("Emulation.setEmulatedMedia",
                               {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        driver.get(path.as_uri())

    def resize(self, width, height=1000):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def each(self, selector, expression):
        """Evaluates `expression` with each matching element as `node`."""
        return self.run("return [...document.querySelectorAll(arguments[0])]"
                        f".map((node) => {expression})", selector)

    def find(self, selector, text=None):
        if text is None:
            return self.driver.find_element(By.CSS_SELECTOR, selector)
        return next(node for node, seen in self.each(selector, "[node, node.textContent]")
                    if seen == text)

    def text(self, selector):
        """The text that a reader can see."""
        return "\n".join(self.each(selector, "node.checkVisibility() ? node.innerText : ''"))

    def frames(self, selector=".frame"):
        """Each frame's label, and its width as a percentage."""
        return sorted(self.each(
            selector, "[node.textContent, Math.round(100 * node.getBoundingClientRect().width"
                      " / node.parentNode.clientWidth)]"))

    def table(self):
        return self.each("tbody tr", "[...node.cells].map((cell) => cell.textContent)")

    def samples(self):
        """Each function of the table that has samples of its own, with their number."""
        return {name: int(count.replace(",", ""))
                for *_, count, name, _ in self.table() if count != "0"}

    def choose(self, selector, text):
        Select(self.find(selector)).select_by_visible_text(text)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def focused(self):
        return self.run("return document.activeElement.textContent")

    def await_search(self):
        WebDriverWait(self.driver, 60, poll_frequency=0.05).until(
            lambda _: not self.each("[aria-busy]", "1"))
        return self.text("#matched")

    def search(self, text):
        self.find("#search").send_keys(webdriver.Keys.CONTROL, "a", webdriver.Keys.NULL,
                                       text or webdriver.Keys.BACKSPACE)
        return self.await_search()

    def drag(self, lane, start, end):
        """Drags along a lane of the timeline, between two fractions of its width."""
        track = self.run("return arguments[0].nextElementSibling", self.find(".lane button", lane))
        offsets = [round((at - 0.5) * track.rect["width"]) for at in (start, end)]
        (ActionChains(self.driver, duration=0).move_to_element_with_offset(track, offsets[0], 0)
         .click_and_hold().move_by_offset(offsets[1] - offsets[0], 0).release().perform())

    def is_in_sight(self, node):
        return self.run(IS_IN_SIGHT, node)

    def lowest_contrast(self):
        return min(self.run(CONTRASTS))
