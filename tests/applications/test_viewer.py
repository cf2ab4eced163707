import shutil

import pytest
from lxml import etree
from playwright.sync_api import sync_playwright
from spacy import displacy

from spacy_discourse import export_spans, render, tree_svg

HOSTILE = (
    "R&D grew because costs were <5%. </script><img src=x onerror=alert(1)> \x01\"' ]]> She left."
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*QUIET, "--disable-quic"])


@pytest.fixture
def show(browser):
    page, faults = browser.new_page(), []
    for event in ("pageerror", "dialog", "request"):
        page.on(event, lambda fault: faults.append(fault))
    yield lambda markup: page.set_content(str(markup)) or page
    page.close()
    assert faults == []


def lit(page, role):
    return "".join(page.locator(f"#text .{role}").all_text_contents())


def test_a_click_on_a_connective_lights_its_arguments(show, gold):
    page = show(render(gold))
    page.click("#text .connective >> nth=0")
    assert (lit(page, "first"), lit(page, "second")) == ("Mira left", "she was ill.")


def test_the_keyboard_reaches_chains_and_folds_the_tree(show, gold):
    page = show(render(gold))
    page.focus("#relations")
    for key in ("Tab", "ArrowDown"):
        page.keyboard.press(key)
    assert lit(page, "mention") == "MirasheHer"
    page.keyboard.press("Tab")
    root = page.locator("#tree [role=button]:focus")
    assert (root.text_content(), root.get_attribute("aria-expanded")) == ("1–8", "true")
    width = page.locator("#tree svg").bounding_box()["width"]
    page.keyboard.press("Enter")
    assert page.locator("#tree .units:visible").count() == 1
    assert page.locator("#tree svg").bounding_box()["width"] == width / 8


def test_dark_mode(show, gold):
    page, colours = show(render(gold)), set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colours.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(colours) == 2


def test_text_stays_text_also_in_a_notebook(show, nlp):
    made = render(nlp(HOSTILE), title=HOSTILE)
    frame = show(made._repr_html_()).frame_locator("iframe")
    assert "".join(frame.locator("#text p").all_text_contents()) == HOSTILE.replace(
        "\x01", "\ufffd"
    )
    frame.locator("#text .connective").first.click()
    assert lit(frame, "first") == "R&D grew"
    assert frame.locator("img").count() == 0


def test_a_long_text_opens_with_its_tree_folded(show, nlp, story):
    page = show(render(nlp("\n\n".join([story] * 170))))
    assert 1 < page.locator("#tree .units:visible").count() < 400
    page.select_option("#relations", index=500)
    assert lit(page, "second")
    assert page.evaluate("document.getElementById('text').scrollTop") > 0


@pytest.mark.parametrize("text", ["", "Thanks"])
def test_short_and_unanalysed_texts(show, nlp, text):
    for doc in (nlp(text), nlp.make_doc(text)):
        assert show(render(doc)).locator("#text p").text_content() == text


def test_the_svg_is_well_formed(nlp):
    drawing = etree.fromstring(tree_svg(nlp(HOSTILE)))
    assert {"R&D grew", "causal-cause"} <= set(drawing.itertext())


def test_spans_for_displacy(gold):
    assert "Contingency.Cause" in displacy.render(export_spans(gold), style="span")
    assert len(export_spans(gold, "edus").spans["sc"]) == 8
    assert not gold.spans


def test_no_control_character_reaches_the_page(blank):
    assert not {"\x1b", "\x9b"} & set(render(blank("Red \x1b[31m and \x9b32m green")).html)
