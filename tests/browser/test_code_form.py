"""The field for codes, on a slow network."""

from playwright.sync_api import expect


def test_a_code_that_is_sent_before_the_scripts_have_loaded_is_taken(device, server):
    phone, table, held = device(), server.open_table("digit", ("human", "human"), join=False), []
    phone.context.route("**/start.js", lambda route: held.append(route), times=1)
    phone.page.goto(phone.root, wait_until="commit")
    phone.page.fill("#code", f"{table.code[:3]} {table.code[3:]}".lower())
    assert phone.page.get_attribute("body", "data-mounted") is None
    phone.page.press("#code", "Enter")
    expect(phone.page).to_have_url(f"{phone.root}t/{table.code}")
    expect(phone.page.locator("#join")).to_be_visible()
