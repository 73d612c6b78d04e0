"""What a person does with a page, and what must hold of it at every prompt."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.frontends.web.axe import violations
from tests.frontends.web.tables import SERVING, until

PHONE, SIDEWAYS, TABLET, LAPTOP, TELEVISION = (320, 568), (667, 331), (768, 1024), (1366, 650), (1920, 1080)
# Milliseconds on the page's clock: as long as anybody takes to read a button that has just changed.
A_GLANCE = 1300

# Marks each message, so that a test can tell when the game has had it.
MARK_MESSAGES = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    send.call(this, (window.lastSent = JSON.stringify({ ...JSON.parse(text), mark: Math.random() })));
  };
}"""

_OUT_OF_SIGHT = """(selector) =>
  [...document.querySelectorAll(selector)]
  .filter((each) => each.offsetParent)
  .filter((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    const points = [[0.5, 0.1], [0.5, 0.9], [0.15, 0.5], [0.85, 0.5]];
    const at = ([x, y]) => document.elementFromPoint(left + x * (right - left), top + y * (bottom - top));
    const cut = each.scrollWidth > each.clientWidth + 1;
    const off = top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
    return cut || off || !points.map(at).every((found) => each.contains(found));
  })
  .map((each) => each.id || each.textContent)"""
_ALWAYS = "#status, #reply, #heard, :is(#moves, #blings, #tools, #always) button, #typing"


def out_of_sight(page, selector=_ALWAYS):
    """Those that are cut short, off the screen or under something. By default: the captions and every control."""
    return page.evaluate(_OUT_OF_SIGHT, selector)


def check(*pages):
    for page in pages:
        assert not (found := violations(page)), found
        assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth"), page.url


def shows(status, *pages):
    for page in pages:
        expect(page.locator("#status")).to_have_text(status)


def says_why(page, words):
    expect(page.locator("#problem")).to_contain_text(words)


def catch_up(*pages):
    """Until the host has dealt with all that they have sent, and they show what came of it."""
    for page in pages:
        if (game := SERVING.get(urlsplit(page.url).port)) and page.locator("#door").is_hidden():
            sent = page.evaluate("window.lastSent")
            until(lambda sent=sent, game=game: not sent or sent in game.received)
            game.catch_up()
            expect(page.locator("body")).to_have_attribute("data-prompt", str(game.table.state.listen.prompt))


def middle(control, across=0.5):
    box = control.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] / 2


def stop_the_clock(page):
    catch_up(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)


def redraw(page):
    """Shows what the host has done, with the page's clock still stopped."""
    game, sent = SERVING[urlsplit(page.url).port], page.evaluate("window.lastSent")
    until(lambda: not sent or sent in game.received)
    game.catch_up()
    # A wait between cards may run out meanwhile.
    prompt = game.table.state.listen.prompt
    # Playwright puts off by a millisecond a timer that is set while it runs another.
    until(lambda: page.clock.run_for(1) or int(page.locator("body").get_attribute("data-prompt")) >= prompt)


def double_tap(control):
    """The second comes 0.15 s later by the page's clock, on whatever the first has brought up."""
    page = control.page
    expect(control).to_be_visible()
    stop_the_clock(page)
    control.scroll_into_view_if_needed()
    page.mouse.click(*(place := middle(control)))
    redraw(page)
    page.clock.run_for(150)
    page.mouse.click(*place)
    page.clock.resume()
    catch_up(page)


def tap(control):
    """Where it is, after a glance. Nothing here waits for it to be live, or tries again."""
    page = control.page
    expect(control).to_be_visible()
    catch_up(page)
    page.clock.fast_forward(A_GLANCE)
    control.scroll_into_view_if_needed()
    page.mouse.click(*middle(control))
    catch_up(page)


def named(page, label):
    return page.get_by_role("button", name=label, exact=True)


def press(page, *labels):
    for label in labels:
        tap(named(page, label))


def choose(page, label):
    page.locator("#options summary").click()
    press(page, label)


def type_in(page, text):
    page.get_by_label("Type instead of speaking").fill(text)
    page.keyboard.press("Enter")
    catch_up(page)


def linger(page):
    """Moments last a hundred times as long, so that a busy machine still sees them."""
    page.evaluate("const set = setTimeout; setTimeout = (call, ms) => set(call, ms > 2000 ? 100 * ms : ms); 0")


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("() => new Promise((done) => new ResizeObserver(() => setTimeout(done, 50)).observe(document.body))")


def sit(page, colour, name=""):
    page.get_by_label("Your name").fill(name)
    tap(page.locator(f"#colours [data-colour={colour}]"))
    if page.locator("#closer").is_visible():
        press(page, "That’s me")
    expect(page.locator("#me span").last).to_have_text(name or colour.title())
    return page


def scan(visit, game, size=PHONE):
    page = visit(f"{game.lan_url}#{game.code}", size)
    expect(page.locator("body")).to_have_attribute("data-prompt", str(game.table.state.listen.prompt))
    return page
