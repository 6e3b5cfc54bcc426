"""What the page does in a real browser: typing, touch, sound, and finding its way back."""

from urllib.parse import urlsplit

import pytest

from lantable_client.web.files import served_files
from tests.party.phones import Browsing, chromium

MARKUP = "<img src=x>"
COUNT_EFFECTS = """
    window.effects = {sounds: 0, animations: 0};
    for (const [kind, owner, method] of [
        ["sounds", AudioBufferSourceNode, "start"], ["animations", Element, "animate"],
    ]) {
        const real = owner.prototype[method];
        owner.prototype[method] = function (...all) {
            effects[kind]++;
            return real.apply(this, all);
        };
    }
"""


@pytest.fixture
def pocket(lan):
    return lan.machine()


@pytest.fixture
def browser(pocket):
    with chromium(pocket) as browser:
        yield browser


@pytest.fixture
def serve(lan):
    def serve(*flags, game="daters", people=1):
        table = "--game", game, "--players", 4, "--bots", 4 - people, "--pace", 0
        host = lan.machine().lantable("host", *table, "--headless", "--phones", *flags)
        return host.expect(r"Phones: (\S+)")[1]

    return serve


def reach_own_turn(phone):
    """Until a card can be played with no clock running, as one is wherever Pass is offered."""
    there = ":has(.wanted.drags):not(:has([aria-label=Pass]))"
    on_the_way = f"#spots:not({there}) button.wanted:not(.drags)"
    phone.until(lambda: phone.spots(f"#spots{there} .wanted") or phone.tap_wanted(on_the_way))
    return wanted(phone)


def wanted(phone):
    return sorted(name for name, *_ in phone.spots("button.wanted"))


def touch(phone, kind, *at):
    points = [{"x": at[0], "y": at[1]}] if at else []
    phone.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_typing_with_an_input_method_and_text_that_stays_text(serve, browser):
    url, phone = serve("--https", people=2), Browsing(browser, ignore_https_errors=True)
    phone.page.goto(url.partition("#")[0])
    phone.sees("Scan the code")
    phone.page.goto(url.lower())
    name = phone.page.locator("input").first
    name.tap()
    phone.page.keyboard.insert_text(MARKUP)
    phone.devtools.send(
        "Input.imeSetComposition", {"text": "wang", "selectionStart": 4, "selectionEnd": 4}
    )
    picking = {"type": "keyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    phone.devtools.send("Input.dispatchKeyEvent", picking)
    phone.sees(f"{MARKUP}wang")
    phone.page.keyboard.insert_text("王")
    phone.sees(f"{MARKUP}王")
    assert name.input_value() == f"{MARKUP}王"
    phone.page.keyboard.press("Enter")
    phone.sees("I'm ready")
    assert f"{MARKUP}王" in phone.text
    assert phone.page.locator("img[src=x]").count() == 0


def test_every_phone_fetches_the_same_files_whatever_it_is_dealt(serve, browser):
    url, fetched = serve(people=2), []
    phones = [Browsing(browser, motion=True) for _ in range(2)]
    for number, phone in enumerate(phones):
        fetched.append(urls := [])
        phone.page.on("request", lambda request, urls=urls: urls.append(urlsplit(request.url)))
        phone.page.add_init_script(COUNT_EFFECTS)
        phone.join(url, f"Phone {number}")

    def files(urls):
        assert {it.netloc for it in urls} == {urlsplit(url).netloc}
        return sorted({it.path for it in urls} - {"/hello", "/frames", "/input", "/icon.svg"})

    def all_seen_and_heard():
        for phone in phones:
            phone.tap_wanted()
        return all(all(phone.page.evaluate("effects").values()) for phone in phones)

    everything = sorted(served_files().keys() - {"/icon.svg"})
    phones[0].until(lambda: phones[0].text and all(files(urls) == everything for urls in fetched))
    phones[0].until(all_seen_and_heard)
    assert [files(urls) for urls in fetched] == [everything] * 2


def test_a_phone_comes_back_to_its_question_from_anything(serve, browser, pocket):
    url, phone = serve(), Browsing(browser)
    phone.join(url, "Mei")
    question = reach_own_turn(phone)

    def is_back():
        phone.until(lambda: wanted(phone) == question)

    phone.page.set_viewport_size({"width": 664, "height": 390})
    phone.sees("To win")  # Only the wide layout has this heading.
    assert wanted(phone)
    phone.page.set_viewport_size({"width": 390, "height": 664})
    is_back()

    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.page.evaluate(hide, True)
    with phone.page.expect_request("**/frames?*"):
        phone.page.evaluate(hide, False)
    is_back()

    phone.page.evaluate("localStorage.settings = '7'")
    phone.page.reload()
    is_back()

    pocket.lose(100)
    phone.sees("Reconnecting")
    assert not wanted(phone)
    pocket.lose(0)
    is_back()

    first, phone.page = phone.page, phone.new_tab()
    phone.page.goto(f"{url[:-4]}- {url[-4:]}".lower())
    is_back()
    phone.page = first
    phone.sees("another tab")
    first.get_by_text("Play here").tap()
    is_back()


def test_a_finger_holds_to_read_and_drags_to_scroll(serve, browser):
    phone = Browsing(browser, (360, 600))
    phone.join(serve(), "Mei")
    question = reach_own_turn(phone)
    tip = phone.page.locator("#overlay")
    phone.until(lambda: not tip.inner_text())
    touch(phone, "touchStart", *phone.spots(".wanted.drags")[0][1:])
    phone.until(tip.inner_text)
    touch(phone, "touchEnd")
    phone.until(lambda: not tip.inner_text())
    assert wanted(phone) == question, "reading a card must not play it"

    phone.tap("Menu", until=lambda: "Settings" in phone.text)
    phone.tap("Rule", until=lambda: "Settings" not in phone.text)
    before = phone.text
    touch(phone, "touchStart", 180, 420)
    for y in range(400, 200, -20):
        touch(phone, "touchMove", 180, y)
    touch(phone, "touchEnd")
    phone.until(lambda: phone.text != before)
    phone.page.wait_for_timeout(600)
    phone.page.evaluate("history.back()")
    phone.until(lambda: wanted(phone) == question)


def test_what_was_held_is_hidden_if_the_host_never_hears_the_finger_go(serve, browser, pocket):
    phone = Browsing(browser)
    phone.join(serve(), "Mei")
    reach_own_turn(phone)
    tip = phone.page.locator("#overlay")
    phone.until(lambda: not tip.inner_text())

    def dark():
        return "brightness(0)" in phone.page.evaluate("getComputedStyle(stage).filter")

    touch(phone, "touchStart", *phone.spots(".wanted.drags")[0][1:])
    phone.until(tip.inner_text)
    pocket.lose(100)
    touch(phone, "touchEnd")
    phone.until(dark)
    pocket.lose(0)
    phone.until(lambda: not dark() and not tip.inner_text())


def test_a_laptop_s_browser_has_hover_and_keys(serve, browser):
    laptop = Browsing(browser, (1280, 720), touch=False)
    laptop.page.goto(serve())
    laptop.page.wait_for_selector("input:focus")
    laptop.page.keyboard.type("Mei\n")

    def press_on():
        if laptop.page.locator("button.wanted:focus:not(.drags)").count():
            laptop.page.keyboard.press("Enter")
        elif laptop.spots("button.wanted:not(.drags)"):
            laptop.page.keyboard.press("Tab")
        laptop.page.wait_for_timeout(300)

    laptop.until(lambda: laptop.spots(".wanted.drags") or press_on())
    laptop.page.mouse.move(5, 5)
    tip = laptop.page.locator("#overlay")
    laptop.until(lambda: not tip.inner_text())
    laptop.page.get_by_label("Menu").hover()
    laptop.until(tip.inner_text)
    laptop.page.keyboard.press("b")
    laptop.until(lambda: not laptop.spots(".drags"))
    laptop.page.wait_for_timeout(600)
    laptop.page.keyboard.press("Escape")
    laptop.until(lambda: laptop.spots(".drags"))
    laptop.page.keyboard.press("t")
    laptop.page.wait_for_selector("input:focus")
    laptop.page.keyboard.type("be there\n")
    laptop.sees("Mei: be there")
    laptop.until(lambda: laptop.page.locator("input").input_value() == "")


def test_a_text_box_keeps_the_keyboard_while_the_link_is_down(serve, browser, pocket):
    url, phone = serve(people=2), Browsing(browser)
    phone.page.goto(url)
    phone.page.locator("input").first.tap()
    phone.page.keyboard.type("one")
    pocket.lose(100)
    phone.sees("Reconnecting")
    phone.page.keyboard.type(" two")
    pocket.lose(0)
    phone.until(lambda: "Reconnecting" not in phone.text)
    phone.page.keyboard.type(" three")
    phone.page.keyboard.press("Enter")
    phone.sees("I'm ready")
    assert "one two three" in phone.text


def test_a_second_finger_notes_a_guess_under_the_eye_and_makes_no_move(serve, browser):
    phone = Browsing(browser)
    phone.join(serve(), "Mei")
    asked = reach_own_turn(phone)
    phone.tap("Menu", lambda: "Settings" in phone.text)
    phone.tap("Settings", lambda: "Volume" in phone.text)
    phone.tap("Show my role", lambda: phone.spots('.selected[aria-label^="Show my role"]'))
    phone.tap("Close", lambda: "Volume" not in phone.text)
    _, *eye = phone.until(lambda: phone.spots('[aria-label^="Hold to see"]'))[0]
    touch(phone, "touchStart", *eye)
    phone.sees("Guess")

    def tap_as_well(x, y):
        first, other = {"x": eye[0], "y": eye[1], "id": 0}, {"x": x, "y": y, "id": 1}
        for kind, points in (("touchStart", [first, other]), ("touchEnd", [other])):
            phone.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    tap_as_well(*phone.spots("button.wanted")[-1][1:])

    def guessed():
        """Again if need be, since a control that has only just appeared ignores a press."""
        tap_as_well(*phone.spots('button[aria-label*="en, "]')[0][1:])
        return any("Lead?" in phone.text or phone.page.wait_for_timeout(50) for _ in range(30))

    phone.until(guessed)
    touch(phone, "touchEnd")
    phone.until(lambda: "Lead?" not in phone.text)
    assert wanted(phone) == asked
