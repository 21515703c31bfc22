"""The report, in a real browser."""

import json
import shutil

import pytest

HOSTILE = '</script><img src=x onerror="document.title=1"> {{ 7*7 }}'
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture
def page(cqa, sample, tmp_path):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    threads = [
        {"id": HOSTILE, "question": HOSTILE, "url": "javascript:alert(1)", "answers": [HOSTILE]},
        {
            "question": "Which quince?",
            "url": "https://example.org/questions/5",
            "answers": [{"id": 6, "text": f"Pick the yellow quince. Green is {'x' * 500} sour."}],
            "references": ["Pick the yellow one."],
        },
    ]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, threads)))
    words = ["--method", "lead", "--sentences", 1, "--output", tmp_path / "o"]
    cqa("summarize", sample, tmp_path / "in.jsonl", *words)
    with sync_playwright() as playwright:
        no_hosts = "--host-resolver-rules=MAP * ~NOTFOUND"
        browser = playwright.chromium.launch(executable_path=chromium, args=[*OFFLINE, no_hosts])
        opened = browser.new_page(viewport={"width": 360, "height": 700})
        opened.goto((tmp_path / "o/report.html").as_uri())
        yield opened


def test_a_search_finds_a_thread_with_its_sentences_marked_and_linked(page):
    assert page.locator("article:visible").count() == 38
    page.fill("#search", "QUINCE")
    found = page.locator("article:visible")
    assert found.locator("mark").all_inner_texts() == ["Pick the yellow quince."]
    assert found.get_by_text("Answer 6").get_attribute("href") == "https://example.org/a/6"
    assert found.locator(".box p").inner_text() == "Pick the yellow quince. (source)"
    assert found.locator(".box a").get_attribute("href") == "https://example.org/a/6"


def test_users_text_stays_text_and_the_page_fits_a_phone(page):
    assert HOSTILE in page.locator("h3").all_inner_texts()
    assert page.locator("article img, [href^=javascript]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert "0.750" in page.locator("#rouge").inner_text()
