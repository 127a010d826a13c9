"""Saved web pages: what is kept, how it is written, and what is learned about the page."""

import pytest

PROSE = "Wedge the clay until it holds no air, and leave it to rest under plastic for a night or two. " * 3
LINKS = "<ul>" + "".join(f'<li><a href="/{n}">FURNITURE {n}</a></li>' for n in range(12)) + "</ul>"
ARTICLE = f"<p>First. {PROSE}</p><h2>Drying</h2><p>{PROSE}</p><p>{PROSE} Last.</p>"


@pytest.fixture
def markdown(convert):
    return lambda body: convert("page.html", f"<!doctype html><body>{body}")["markdown"].strip()


def test_a_docbook_page_loses_its_arrows_and_says_its_title_once(convert):
    arrows = '<table><tr><th>Part I</th><td><a href="2.html">Next</a></td></tr></table>'
    body = f'<div class="navheader">{arrows}</div><h2>1.&nbsp;Clay</h2><p>Wedge it.</p>'
    body += f'<div class="navfooter">{arrows}</div>'
    page = convert("1.html", f"<title>1.&nbsp;Clay</title>{body}")
    assert (page["title"], page["markdown"].strip()) == ("1. Clay", "## 1. Clay\n\nWedge it.")


class TestMainContent:
    @pytest.mark.parametrize(
        "layout",
        [
            "<header><nav>{links}</nav></header><main><h1>Clay</h1>{article}</main><footer>{links}</footer>",
            "<div>{links}</div><h1>Clay</h1><div><div>{article}</div><div>{links}</div></div>",
            "<table><tr><td>{links}</td><td><h1>Clay</h1>{article}</td></tr></table>",
            '<form class="page sidebar-left"><h1>Clay</h1>'
            '<div class="entry-content">{article}</div>{links}</form>',
            '<nav>{links}</nav><article><h1>Clay</h1><div class="shareButtons">FURNITURE</div>{article}'
            '<aside>FURNITURE {prose}</aside></article><div id="comments"><p>FURNITURE {prose}</p></div>',
        ],
    )
    def test_the_article_stays_and_the_site_goes(self, markdown, layout):
        text = markdown(layout.format(links=LINKS, article=ARTICLE, prose=PROSE))
        assert text == f"# Clay\n\nFirst. {PROSE.strip()}\n\n## Drying\n\n{PROSE.strip()}\n\n{PROSE}Last."

    def test_what_a_browser_would_not_show_is_left_out(self, markdown):
        unseen = (
            "<script>a()</script><style>p{}</style><!-- c --><p hidden>d</p><p style='display: none'>e</p>"
        )
        assert markdown(f"{unseen}<p>Shown.</p><template>f</template>") == "Shown."

    def test_a_page_that_is_only_links_keeps_them(self, markdown):
        assert markdown(f"<h1>Bookmarks</h1>{LINKS}").count("FURNITURE") == 12

    def test_a_button_counts_only_where_it_is_the_heading(self, markdown):
        text = markdown("<h2>Swap <button>Copy link</button></h2><h2><button>Why?</button></h2><p>So.</p>")
        assert text == "## Swap\n\n## Why?\n\nSo."


class TestWriting:
    @pytest.mark.parametrize(
        ("body", "expected"),
        [
            ("<p>A <b>bold</b>,\n <i>fine</i> &amp; <code>x_1</code>", "A **bold**, *fine* & `x_1`"),
            ("<ol start=3><li>One<ul><li>Inner</ul><li>Two</ol>", "3. One\n   - Inner\n4. Two"),
            ("<blockquote><p>One<p>Two</blockquote>", "> One\n>\n> Two"),
            ('<p>See <a href="https://example.org/a">this</a>.', "See [this](https://example.org/a)."),
            ('<p>See <a href="javascript:run()">this</a>.', "See this."),
            ('<p>A <img src="kiln.png" alt="kiln">', "A ![kiln](kiln.png)"),
            ("<p># 1 *star* &lt;b&gt;", "\\# 1 \\*star\\* \\<b>"),
            (
                '<pre><code class="language-py"><span class="comment"># c</span>\n'
                "if a &lt; b:\n  go()</code></pre>",
                "```py\n# c\nif a < b:\n  go()\n```",
            ),
            (
                "<table><tr><th>Glaze<th>Cone<tr><td>Red | blue<td>6<br>7</table>",
                "| Glaze | Cone |\n| --- | --- |\n| Red \\| blue | 6<br>7 |",
            ),
            (
                "<table><tr><th>Kiln<th>Cone<tr><td rowspan=2>Gas<td>6<tr><td>10</table>",
                "| Kiln | Cone |\n| --- | --- |\n| Gas | 6 |\n| Gas | 10 |",
            ),
            ("<table><tr><td><p>Only layout.</table>", "Only layout."),
        ],
    )
    def test_markup_becomes_markdown(self, markdown, body, expected):
        assert markdown(body) == expected

    @pytest.mark.parametrize("tag", ["<div>", "<b>", "<ul><li>", "<table><tr><td>", "<blockquote>"])
    def test_deep_nesting_loses_no_text(self, markdown, tag):
        assert "bottom" in markdown(tag * 20_000 + "bottom")


class TestDescription:
    def test_title_date_and_author_come_from_the_page(self, convert):
        head = (
            '<html lang="en"><title>Clay | Potters Weekly</title><link rel="canonical" href="https://example.org/c">'
            '<script type="application/ld+json">{"@type": "NewsArticle", "author": {"name": "Ada Vale"},'
            '"datePublished": "2024-03-05T09:00:00+01:00"}</script><meta property="og:title" content="Clay">'
        )
        answer = convert("page.html", head + ARTICLE)
        assert (answer["title"], answer["time"], answer["role"]) == (
            "Clay",
            "2024-03-05T09:00:00+01:00",
            "other",
        )
        assert answer["metadata"] == {"author": "Ada Vale", "language": "en", "url": "https://example.org/c"}

    @pytest.mark.parametrize(
        ("declaration", "text", "encoding"),
        [
            ('<meta charset="ISO-8859-1">', "“café” €", "cp1252"),
            ('<meta http-equiv="Content-Type" content="text/html; charset=Shift_JIS">', "陶芸", "shift_jis"),
            ('<?xml version="1.0" encoding="koi8-r"?>', "обжиг", "koi8-r"),
            ('<meta charset="utf-16">', "café", "utf-8"),
            ('<meta charset="iso-8859-1">', "café", "utf-16"),
            ("", "café", "utf-8"),
        ],
    )
    def test_the_declared_charset_is_followed_as_browsers_do(self, convert, declaration, text, encoding):
        answer = convert("page.htm", f"{declaration}<p>{text}</p>".encode(encoding))
        assert (answer["markdown"].strip(), answer["warnings"]) == (text, [])

    def test_a_page_is_known_by_its_start_whatever_its_name(self, convert):
        assert convert("download.aspx", "<!DOCTYPE html><p>Hi <b>there</b>")["markdown"] == "Hi **there**\n"


def test_a_page_under_a_documents_name_gets_a_warning(convert):
    document = convert("report.pdf", "<!DOCTYPE html><p>Please sign in.")
    assert document["markdown"] == "Please sign in.\n"
    assert "not the .pdf file" in document["warnings"][0]
