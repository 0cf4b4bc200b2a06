"""Text that has been added to the offline web."""

from dataclasses import replace

from ghostei_virtual.apps.browser.address import Address
from ghostei_virtual.apps.browser.page import Heading, Page, Paragraph, site_page
from ghostei_virtual.apps.rows import as_text, query
from ghostei_virtual.system.state import System
from ghostei_virtual.system.web import PAGES_DB


def with_additions(system: System, address: Address, page: Page) -> Page:
    here = "/".join((address.site, *address.parts))
    rows = query(
        system, PAGES_DB, "SELECT title, text FROM pages WHERE url IN (?, ?) ORDER BY rowid", address.site, here
    )
    for title, text in rows:
        if title:
            page = site_page(page.brand, address, as_text(title), Heading(as_text(title)), Paragraph(as_text(text)))
        else:
            page = replace(page, blocks=(*page.blocks[:1], Paragraph(as_text(text)), *page.blocks[1:]))
    return page
