// SPDX-License-Identifier: GPL-2.0
// Appended to an HTML report. Uses the page as a person would, and stores what it saw there.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const width = (node) => node.getBoundingClientRect().width;
  const frames = (selector = ".frame") => all(selector).map((frame) =>
    [frame.textContent, Math.round(100 * width(frame) / width(frame.parentNode))]);
  const table = () => all("tbody tr").map((row) => [...row.cells].map((cell) => cell.textContent));
  const one = (selector) => document.querySelector(selector);
  const type = (text) => {
    one("#search").value = text;
    one("#search").dispatchEvent(new Event("input"));
    return [one("#matched").textContent, frames(".match").length, table().length];
  };
  const seen = { title: document.title, images: all("img").length, frames: frames(), table: table() };

  seen.cut = frames(".frame.cut");
  all(".frame").find((frame) => frame.textContent === "walk").click();
  seen.zoomed = frames(".frame:not(.above)");
  one("#reset").click();
  seen.reset = frames();
  seen.searches = [type("^WALK"), type("[bad("), type("<img"), type("")];
  one("th[data-key=total] button").click();
  seen.byTotal = table().map((row) => row[3]);
  one("th[data-key=total] button").click();
  seen.byTotalAgain = table().map((row) => row[3]);
  one("#invert").click();
  seen.inverted = frames();
  one("#column").selectedIndex = 1;
  one("#column").dispatchEvent(new Event("change"));
  seen.secondEvent = table();
  document.body.dataset.seen = encodeURIComponent(JSON.stringify(seen));
}
