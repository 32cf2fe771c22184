# SPDX-License-Identifier: GPL-2.0
"""The HTML report, used as a person would in Chromium. All tests share one browser."""
import re

import pytest
from selenium.webdriver import Keys

from selftests.host.helpers.browser import Page, start_chromium
from selftests.host.helpers.named import CODE, MARKUP, PID, Named, call_tree
from selftests.host.helpers.page_recordings import BOOTED, MS, ManyStacks, two_phases
from selftests.host.helpers.programs import kernel_recording
from selftests.host.helpers.reporting import OPREPORT, Report
from selftests.host.helpers.synthetic import PERIOD, Recording
from selftests.vm.host import call

APP = "<img src=y>"
IMAGE = "anon (tgid:5)"
LONG_NAME = f"engine::Registry<{', '.join(f'engine::Component{i}' for i in range(12))}>::visit"


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    with start_chromium(tmp_path_factory.mktemp("chromium")) as started:
        yield started


@pytest.fixture
def show(driver, tmp_path):
    """Opens the page for opreport's arguments, and fails the test after an error in its script."""
    def report(*arguments, **screen):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.html"
        call(OPREPORT, "--format=html", "-o", path, *arguments)
        return Page(driver, path, **screen)

    yield report
    assert driver.get_log("browser") == []


@pytest.fixture
def tree(tmp_path):
    """Ten samples of CPU_CYCLES, one of them cut; two whole ones of MISSES; none of IDLE."""
    recording = call_tree()
    recording.event(2, "MISSES", 500)
    recording.event(3, "IDLE", 700)
    return recording.stack(2, "main", "fetch", event=2).save(tmp_path)


@pytest.fixture
def phases(tmp_path):
    return two_phases().save(tmp_path)


def saved(recording, folder):
    (folder / "perf.data").write_bytes(recording.data)
    return f"--input={folder}/perf.data"


def compared(folder, old, new):
    old.save(folder, "old")
    new.save(folder, "new")
    return f"--session-dir={folder}", "{", "session:old", "}", "{", "session:new", "}"


# The graph and the table

def test_markup_stays_text(show, tmp_path):
    recording = call_tree(APP, MARKUP)
    recording.event(2, "<img src=z>", 500)
    page = show(recording.stack(1, "main", time=MS).save(tmp_path), f"--exclude-symbols={APP}")
    page.find(".frame", MARKUP).click()
    assert (page.driver.title, page.each("img", "1")) == (f"{APP} - opreport", [])
    assert MARKUP in page.samples() and APP in page.text(".lane")


def test_frames_are_as_wide_as_their_shares(show, tree):
    page = show(tree)
    assert page.frames() == sorted([
        ["all", 100], ["app", 100], ["main", 90], ["walk", 60], ["walk", 40], ["walk", 40],
        ["leaf", 40], ["leaf", 30], ["[cut]", 10], ["lost", 10]])
    assert page.frames(".frame.cut") == [["[cut]", 10]]
    page.find("#invert").click()
    assert page.frames("[aria-level='2']") == [["leaf", 70], ["lost", 10], ["walk", 20]]


def test_table_sorts(show, tree):
    page = show(tree)
    assert page.table() == [["70.00%", "70.00%", "7", "leaf", IMAGE],
                            ["20.00%", "60.00%", "2", "walk", IMAGE],
                            ["10.00%", "10.00%", "1", "lost", IMAGE],
                            ["0.00%", "90.00%", "0", "main", IMAGE]]
    for expected in "main leaf walk lost", "lost walk leaf main":
        page.find("th button", "With callees").click()
        assert page.text("td.name").split() == expected.split()


def test_zoom(show, tree):
    page = show(tree)
    before = page.frames()
    page.find(".frame", "walk").click()
    assert page.frames(".frame:not(.above)") == [
        ["leaf", 67], ["walk", 67], ["walk", 67], ["walk", 100]]
    page.find("#reset").click()
    assert page.frames() == before


def test_reset_of_a_scrolled_zoom_shows_the_graph(show, tmp_path):
    deep = [f"level_{i}" for i in range(300)]
    page = show(Named().stack(90, "main", "wide").stack(10, "main", *deep).save(tmp_path),
                height=600)
    page.find(".frame", "level_200").click()
    assert page.is_in_sight(page.find(".frame", "level_200"))
    page.run("document.getElementById('viewport').scrollTop = 1e6; scrollTo(0, 400)")
    page.press(Keys.ESCAPE)
    assert page.is_in_sight(page.find(".frame", "all"))


def test_no_samples(show, tmp_path):
    page = show(saved(Recording(), tmp_path))
    assert (page.text("h1"), page.text("#totals")) == ("No samples", "0 samples")
    assert page.search("x") == "0.00% matched"


# What the page says about its data

def test_without_call_chains_there_is_a_notice_and_no_column_for_callees(show, tmp_path):
    recording = Recording()
    recording.mmap(PID, CODE, 0x1000, "//anon")
    recording.sample(PID, CODE)
    page = show(saved(recording, tmp_path))
    assert "recorded without call chains" in page.text("#about")
    assert page.text("th").split("\n") == ["Self", "Samples", "Function", "Image"]
    assert page.text("#totals") == "1 sample"
    page.find(".frame", "all").click()
    assert page.text("#pointed") == "100.00%, 1 sample: all"


def test_inlined_frames_do_not_pass_for_call_chains(show, tmp_path):
    (tmp_path / "app.c").write_text(
        "static volatile int sink;\n"
        "static inline __attribute__((always_inline)) void inner(void) { sink = 1; }\n"
        "void outer(void) { inner(); }\n")
    call("gcc", "-O2", "-g", "-shared", "-fPIC", "-fcf-protection=none", "-o", "app", "app.c",
         cwd=tmp_path)
    address = int(re.search(r"(\w+) T outer", call("nm", tmp_path / "app"))[1], 16)
    recording = Recording()
    recording.mmap(PID, 0x100000, 0x10000, str(tmp_path / "app"))
    recording.sample(PID, 0x100000 + address)
    page = show(saved(recording, tmp_path))
    assert page.frames(".frame.inlined") == [["inner", 100]]
    assert "without call chains" in page.text("#about") and "callees" not in page.text("th")


def test_everything_follows_the_event(show, tree):
    page = show(tree)
    page.find(".frame", "walk").click()
    page.press(Keys.ARROW_DOWN)
    assert "Whole call stacks: 90.00% (9 of 10)" in page.text("#about")
    assert page.text("#pointed") == f"40.00%, 4 samples: walk in {IMAGE}"
    page.choose("#column", "MISSES")
    assert re.findall(r"Whole call stacks: \S+ \(.*\)", page.text("#about")) == [
        "Whole call stacks: 100.00% (2 of 2)"]
    assert "walk" not in page.text("body") and page.samples() == {"fetch": 2}


def test_back_keeps_the_controls_and_the_data_together(show, tree):
    page = show(tree)
    page.choose("#column", "MISSES")
    page.find("#invert").click()
    page.driver.get("about:blank")
    page.driver.back()
    assert page.each("#column, #invert", "node.checked ?? node.value") == ["MISSES", True]
    assert page.samples() == {"fetch": 2} and page.frames("[aria-level='2']") == [["fetch", 100]]


def test_events_without_samples_are_named(show, tree):
    page = show(tree)
    assert "Events without samples here: IDLE." in page.text("#about")
    assert page.each("#column option:disabled", "node.text") == ["IDLE (no samples)"]


def test_filters_are_named(show, tree):
    assert "Filters" not in show(tree).text("#about")
    page = show(tree, "--exclude-symbols=leaf", "cpu:0-3", "comm:a*", "--time=0,5")
    assert "Filters: --time=0,5 comm:a* cpu:0-3 --exclude-symbols=leaf." in page.text("#about")


def test_widths_follow_periods_and_the_page_says_so(show, tmp_path):
    recording = Recording(PERIOD)
    for pid, name, periods in (5, "often", [100, 100, 100]), (6, "long", [900]):
        recording.comm(pid, name)
        for period in periods:
            recording.sample(pid, CODE, period)
    page = show(saved(recording, tmp_path))
    assert page.frames("[aria-level='2']") == [["long", 75], ["often", 25]]
    assert "Widths follow periods" in page.text("#measure")


# Search

def test_search_is_literal_unless_a_pattern_is_asked_for(show, tree):
    page = show(tree)
    assert page.search("[cut]") == "10.00% matched"
    assert page.frames(".match") == [["[cut]", 10]]
    assert page.search("^WALK") == "0.00% matched"
    page.find("#pattern").click()
    # The three frames of the recursion count once.
    assert page.await_search() == "60.00% matched"
    assert (len(page.frames(".match")), page.samples()) == (3, {"walk": 2})
    assert page.search("[bad(") == "Not a valid pattern"
    assert (page.search(""), len(page.table())) == ("", 4)


def test_search_for_the_kernel(show, tmp_path):
    recording = kernel_recording(0, 0x10)
    recording.comm(77, "calls")
    for _ in range(3):
        recording.sample(77, CODE)
    page = show(saved(recording, tmp_path))
    assert page.search("[kernel.kallsyms]") == "25.00% matched"


def test_narrow_matches_are_marked_and_can_be_stepped_through(show, tmp_path):
    page = show(Named().stack(3000, "main", "hot").stack(2, "main", "hot", "first", "needle")
                .stack(1, "main", "second", "needle").save(tmp_path))
    assert page.search("needle") == "0.10% matched"
    marks = page.each(".match", "node")
    assert len(marks) == 2
    assert all(mark.rect["width"] >= 4 and page.is_in_sight(mark) for mark in marks)
    for place, samples in (1, "2 samples"), (2, "1 sample"), (1, "2 samples"):
        page.press(Keys.ENTER)
        assert page.text("#matched").endswith(f"frame {place} of 2")
        assert page.frames(".current") == [["needle", 100]]
        assert f"{samples}: needle" in page.text("#pointed")
    page.find("#previous").click()
    assert "second" in page.text(".frame")


def test_typing_searches_once_and_draws_no_frame_anew(show, tree):
    page = show(tree)
    # In one script, so that the keys follow each other at once however busy the machine is.
    page.run("""
        window.redrawn = [];
        for (const id of ["flames", "functions"]) {
          new MutationObserver((changes) => changes.forEach(() => redrawn.push(id)))
            .observe(document.getElementById(id), { childList: true });
        }
        for (const letter of "walk") {
          arguments[0].value += letter;
          arguments[0].dispatchEvent(new Event("input"));
        }""", page.find("#search"))
    assert page.await_search() == "60.00% matched"
    assert page.run("return redrawn") == ["functions"]


# Narrow screens, long names, the keyboard and contrast

@pytest.mark.parametrize("width", [320, 400, 560, 900, 1200])
def test_a_long_name_can_be_read_at_any_width(show, tmp_path, width):
    page = show(two_phases().stack(2000, LONG_NAME, time=BOOTED + 4000 * MS).save(tmp_path),
                width=width)
    assert min(page.each("td.name", "node.clientWidth")) >= 150
    page.find(".frame", LONG_NAME).click()
    assert LONG_NAME in page.text("#pointed") and LONG_NAME in page.text("td.name")
    assert not any(page.each("html, td, #pointed", "node.scrollWidth > node.clientWidth"))


def test_a_shortened_name_is_whole_once_picked(show, tmp_path):
    page = show(Named().stack(1, "_ZN6engine5visitIiEEvRKT_Pc").save(tmp_path))
    short, whole = page.text("td.name"), "void engine::visit<int>(int const&, char*)"
    assert short.startswith("engine::visit") and "char" not in short
    assert page.search("char*") == "100.00% matched"
    page.find("td.name").click()
    assert page.text("td.name") == whole


def tab_to(page, text):
    for _ in range(30):
        page.press(Keys.TAB)
        if page.focused() == text:
            return
    pytest.fail(f"Tab does not reach {text}")


def test_the_keyboard_reaches_the_graph_and_the_table(show, tree):
    page = show(tree)
    tab_to(page, "all")
    for key, name in [(Keys.ARROW_DOWN, "app"), (Keys.ARROW_DOWN, "main"),
                      (Keys.ARROW_RIGHT, "[cut]"), (Keys.ARROW_LEFT, "main"),
                      (Keys.ARROW_DOWN, "walk"), (Keys.ENTER, "walk")]:
        page.press(key)
        assert page.focused() == name and f": {name}" in page.text("#pointed")
    assert ["walk", 100] in page.frames()
    page.press(Keys.ARROW_RIGHT)
    assert page.frames(".frame:not(.above)") == [["leaf", 100]]
    page.press(Keys.ESCAPE)
    assert page.focused() == "all" and ["main", 90] in page.frames()
    tab_to(page, "With callees")
    page.press(Keys.ENTER)
    tab_to(page, "main")
    page.press(Keys.TAB, Keys.ENTER)
    assert page.frames(".match") == [["leaf", 30], ["leaf", 40]]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_enough_contrast(show, tmp_path, scheme):
    page = show(two_phases().stack(99, "lost", cut=True, time=BOOTED).save(tmp_path), scheme=scheme)
    lowest = [page.lowest_contrast()]
    page.find(".frame", "load").click()
    lowest.append(page.lowest_contrast())
    page.search("parse")
    lowest.append(page.lowest_contrast())
    page = show(*compared(tmp_path, *changed_profiles()), scheme=scheme)
    assert min(*lowest, page.lowest_contrast())[0] >= 4.5


# The timeline

def test_a_drag_gives_one_phase_alone(show, phases):
    page = show(phases)
    page.drag("All", 0.05, 0.45)
    assert sorted(page.text("td.name").split()) == ["load", "main", "parse"]
    assert page.frames() == [[name, 100] for name in ["all", "app", "load", "main", "parse"]]
    assert page.samples()["parse"] == pytest.approx(400, abs=4)
    page.drag("All", 0.7, 0.55)
    assert sorted(page.text("td.name").split()) == ["draw", "main", "render"]
    page.find("#whole").click()
    assert page.samples() == {"parse": 500, "render": 500, "flush": 250}


def test_each_thread_and_cpu_has_a_lane(show, phases):
    page = show(phases)
    assert page.text(".lane button").split("\n") == ["All", "app 5", "app 6"]
    # Each lane is filled where its thread ran.
    filled = page.each(".lane path", "[0.25, 0.9].map((at) => node.isPointInFill("
                       "new DOMPoint(at * node.parentNode.viewBox.baseVal.width, 95)))")
    assert filled == [[True, True], [True, True], [False, True]]
    page.drag("app 5", 0.8, 0.9)
    assert list(page.samples()) == ["render"]
    page.find("#whole").click()
    page.choose("#grouping", "By CPU")
    page.find(".lane button", "CPU 1").click()
    assert page.samples() == {"flush": 250}


@pytest.mark.parametrize("lane, options", [("All", []), ("app 6", []), ("All", ["--time=1.5,"])])
def test_the_options_that_the_page_names_give_the_same_samples(show, phases, lane, options):
    page = show(phases, *options)
    page.drag(lane, 0.13, 0.87)
    named = page.text("#selected").partition("that is: ")[2].split()
    assert page.samples() == Report(phases, *named).by("symbol") != {}


def test_typed_spans_add_up_to_the_whole(show, phases):
    page = show(phases)
    page.find("#to").send_keys(Keys.CONTROL, "a", Keys.NULL, "2", Keys.ENTER)
    assert page.samples() == {"parse": 500}
    page.find("#to").send_keys(Keys.CONTROL, "a", Keys.NULL, "99", Keys.ENTER)
    page.find("#from").send_keys(Keys.CONTROL, "a", Keys.NULL, "2", Keys.ENTER)
    assert page.samples() == {"render": 500, "flush": 250}


def test_idle_threads_share_a_lane(show, tmp_path):
    recording = Named()
    for tid in range(10, 140):
        recording.stack(2 if tid < 110 else 1, "busy" if tid < 110 else "idle", tid=tid,
                        time=tid * MS)
    page = show(recording.save(tmp_path))
    page.find(".lane button", "30 other threads").click()
    assert page.samples() == {"idle": 30}


# Comparisons

def changed_profiles():
    """Of 2,000 samples, `slow` gains 400 and `gone` loses them; `steady` moves by only 10."""
    old = (Named().stack(200, "main", "slow").stack(400, "main", "gone")
           .stack(700, "main", "steady").stack(700, "main", "rest"))
    new = (Named().stack(600, "main", "slow")
           .stack(710, "main", "steady").stack(690, "main", "rest"))
    return old, new


def test_differential_flame_graph(show, tmp_path):
    page = show(*compared(tmp_path, *changed_profiles()))
    assert (page.frames(".frame.grew"), page.frames(".frame.shrank")) == ([["slow", 30]], [])
    assert {"main", "steady", "rest"} < set(page.text(".frame.noise").split())
    page.find(".frame", "slow").click()
    assert page.text("#pointed").startswith(
        "10.00% to 30.00% (+20.00 points), cost +400K (+200%): slow")
    page.choose("#widths", "Widths of the old profile")
    assert page.frames(".frame.grew, .frame.shrank") == [["gone", 20], ["slow", 10]]
    assert page.text("#totals") == "2,000 old and 2,000 new samples"


def test_table_of_a_comparison(show, tmp_path):
    rows = show(*compared(tmp_path, *changed_profiles())).table()
    assert [row[:5] for row in rows] == [
        ["20.00%", "0.00%", "-20.00", "-400K (gone)", "gone"],
        ["10.00%", "30.00%", "+20.00", "+400K (+200%)", "slow"],
        ["35.00%", "34.50%", "~ -0.50", "~ -10K (-1.43%)", "rest"],
        ["35.00%", "35.50%", "~ +0.50", "~ +10K (+1.43%)", "steady"]]


# Large profiles

def test_a_small_profile_is_not_merged(show, tmp_path):
    page = show(ManyStacks(2000).save(tmp_path))
    assert "merged" not in page.text("#about") and page.search("[merged]") == "0.00% matched"


def test_200000_stacks_fit_in_5_mb_and_the_page_says_what_it_merged(show, tmp_path):
    recording = ManyStacks(200000)
    page = show(recording.save(tmp_path))
    assert page.path.stat().st_size <= 5000000
    assert re.search(r"Frames narrower than [\d.]+% were merged into \[merged\], in the stacks of "
                     r"[\d,]+ samples", page.text("#about"))
    assert page.text("#totals") == "200,000 samples"
    for heading in "Samples", "With callees":
        page.find("th button", heading).click()
        for _, total, samples, name, _ in page.table():
            assert int(samples) == recording.own[name]
            assert abs(float(total[:-1]) - recording.with_callees[name] / 2000) < 0.006
    page.drag("All", 0.55, 0.95)
    assert page.frames("[aria-level='4']") == [["function_2", 100]]
    assert page.table()[0][1] == "\u2265 100.00%"
    assert page.search("function_1234").startswith("At least ")
