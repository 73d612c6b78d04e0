"""What a person does with a page, and what must hold of it at every prompt."""

from playwright.sync_api import expect

from tests.frontends.web.axe import violations

NARROW = 320

# The host's reply, and every control for the next step, that is not wholly in sight.
OUT_OF_SIGHT = """() =>
  [...document.querySelectorAll("#status, #reply, :is(#moves, #blings, #buttons) button, #typing")]
  .filter((each) => each.offsetParent)
  .filter((each) => {
    const box = each.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const cut = each.id === "reply" && each.scrollHeight > each.clientHeight + 1;
    const off = box.top < 0 || box.left < 0 || box.bottom > innerHeight || box.right > innerWidth;
    return cut || off || !each.contains(top);
  })
  .map((each) => each.id || each.textContent)"""


def check(*pages):
    for page in pages:
        assert not (found := violations(page)), found
        assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth"), page.url


def shows(status, *pages):
    for page in pages:
        expect(page.locator("#status")).to_have_text(status)


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def type_in(page, text):
    page.get_by_label("Type instead of speaking").fill(text)
    page.keyboard.press("Enter")


def sit(page, colour, name=""):
    page.get_by_label("Your name").fill(name)
    page.locator(f"#colours [data-colour={colour}]").click()
    expect(page.locator("#me span").last).to_have_text(name or colour.title())
    return page


def scan(visit, game):
    return visit(f"{game.lan_url}#{game.code}", NARROW)
