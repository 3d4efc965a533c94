"""Taking the menus, banners and footers off a web page."""

import re

from lxml.html import HtmlElement

_NEVER = [
    "script",
    "style",
    "noscript",
    "template",
    "nav",
    "footer",
    "aside",
    "button",
    "select",
    "textarea",
    "label",
    "iframe",
    "svg",
    "canvas",
    "video",
    "audio",
    "dialog",
    "menu",
    "object",
    "figcaption",
    "rt",
    "rp",
]
_ROLES = {"navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog", "menu", "doc-toc"}
_NAMES = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navbox|navheader|navfooter|navigation|menu|topbar|sidebar|sphinxsidebar|side|footer|foot"
    r"|masthead|breadcrumbs?|crumbs?|toc|toctree|banner|cookies?|consent|gdpr|ads?|advert\w*|sponsor\w*|promo\w*|cta"
    r"|share|sharing|social|newsletter|subscri\w+|signup|login|popup|modal|paywall|related|recommend\w*|trending"
    r"|comments?|disqus|pagination|pager|widget|skip|noprint|infobox|hatnote|editsection|headerlink|catlinks|reflist"
    r"|references|footnotes?|byline|bio|copyright|disclaimer|disclosure|donate|caption|sr-only|visually-hidden)"
    r"(?:$|[\s_-])"
)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
# What a site says about itself, in a paragraph that stands among the content.
_SITE_TALK = re.compile(
    r"(?i)\b(?:we use cookies|(?:site|website) uses cookies|accept (?:all )?cookies|cookie (?:policy|settings)"
    r"|all rights reserved|privacy policy|terms of (?:use|service)|our (?:\w+ )?newsletter"
    r"|subscribe (?:now|today|to our)"
    r"|sign up (?:now|today|for our)|follow us on|share (?:this|on)|skip to (?:main )?content|enable javascript"
    r"|affiliate links?|free shipping|\d+% off|buy now|shop now|posted (?:in|by|on)|last (?:updated|modified|edited))\b"
    r"|^(?:advertisement|sponsored|read more|related:|©)"
    r"|版权所有|ICP ?[备证]|扫码|关注公众号|转载请|点击关注|责任编辑|立即购买"
)


def is_site_talk(text: str) -> bool:
    return len(text) < 350 and bool(_SITE_TALK.search(text))


def main_content(page: HtmlElement) -> HtmlElement:
    """The page is changed."""
    body = next(page.iter("body"), page)
    for formula in list(body.iter("math")):
        code, holder = body.makeelement("code"), formula.getparent()
        code.text = re.sub(r"^\{\\displaystyle (.*)\}$", r"\1", formula.get("alttext") or formula.text_content())
        holder.attrib.pop("style", None)
        code.tail = formula.tail
        holder.replace(formula, code)
    for element in list(body.iter("script", "style", "template")):
        element.drop_tree()
    total = _prose_length(body)
    marked = body.xpath(".//main | .//*[@role='main'] | .//article")
    holders = [element for element in marked[:50] if _prose_length(element) > 0.5 * total]
    content: HtmlElement = holders[-1] if holders else body
    total = _prose_length(content)
    pending = list(content)
    while pending:
        element = pending.pop()
        # A wrapper of the whole text may be named after what stands beside it, as in "has-sidebar".
        if _is_clutter(element) and _prose_length(element) <= 0.5 * total:
            _drop(element)
        elif element.tag not in ("pre", "code"):
            pending += element
    return content


def _drop(element: HtmlElement) -> None:
    """A footnote's mark takes the space before it along."""
    before, parent = element.getprevious(), element.getparent()
    if (element.tail or "").startswith((".", ",")):
        if before is None:
            parent.text = (parent.text or "").rstrip()
        else:
            before.tail = (before.tail or "").rstrip()
    element.drop_tree()


def _prose_length(element: HtmlElement) -> int:
    return sum(len(text) for text in map(str.strip, element.xpath(".//text()[not(parent::a)]")))


def _is_clutter(element: HtmlElement) -> bool:
    if not isinstance(element.tag, str) or element.tag in _NEVER or element.get("role") in _ROLES:
        return True
    if element.get("hidden") is not None or element.get("aria-hidden") == "true":
        return True
    if element.tag in ("header", "form"):
        return not element.xpath(".//h1 | .//h2 | .//h3")
    if element.tag == "sup" and element.find("a") is not None:
        return True
    names = element.get("class", "")
    # A section's id comes from its heading, and a lesson may well be about cookies or comments.
    if element.tag in ("div", "ul", "table", "td") and "sect" not in names:
        names += " " + element.get("id", "")
    names = re.sub(r"(?<=[a-z])(?=[A-Z])", "-", names).lower()
    return bool(_NAMES.search(names) or _HIDDEN.search(element.get("style", "")))
