"""What is typed on a phone is not lost, with scripts or without."""

from playwright.sync_api import expect

from support.served import post, send, state


def test_without_scripts_a_refusal_and_its_typing_outlast_reload_back_and_the_rules(phone, blank):
    bug, posts = phone(blank["bugs-1"], java_script_enabled=False), []
    page = bug.page
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    bug.unfold("Card 1,")
    bug.field("Name").fill("Bo")
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Rules", exact=True).click()
    assert "Close this one" in opened.value.inner_text("body")
    opened.value.close()
    post(blank["cyber-1"], "name 1 Ada")
    bug.button("Save card 1").click()
    page.reload()
    page.get_by_role("link", name="Load the latest moves").click()
    page.go_back()
    expect(page.get_by_role("group", name="Answer")).to_contain_text("made it “Ada”")
    expect(bug.field("Name")).to_have_value("Bo")
    assert len(posts) == 1
    bug.button("Save card 1").click()
    assert state()["cast"][0]["name"] == "Bo"
    bug.field("Command").fill("shwo 1")
    bug.button("Send").click()
    expect(page.get_by_role("group", name="Answer")).to_contain_text("not a command")
    expect(bug.field("Command")).to_have_value("shwo 1")


def test_an_undone_save_is_a_draft_again(phone, blank):
    bug = phone(blank["bugs-1"])
    bug.unfold("Card 1,")
    bug.field("Name").fill("Ada")
    bug.field("Who this is").fill("a nun")
    bug.press("Save card 1")
    bug.field("Who this is").fill("a nun of")
    post(blank["host"], "undo")
    bug.hears("takes back")
    expect(bug.page.locator("#details-card-1 summary")).not_to_contain_text("Ada")
    bug.page.keyboard.type(" note")
    bug.press("Save card 1")
    card = state()["cast"][0]
    assert (card["name"], card["phrase"]) == ("Ada", "a nun of note")
    bug.press("Undo the last move")
    expect(bug.page.locator("#details-card-1 summary")).not_to_contain_text("Ada")
    expect(bug.field("Name")).to_have_value("Ada")


def test_a_draft_follows_a_new_address_and_is_shown_once_its_form_has_gone(phone, blank):
    bug = phone(blank["bugs-1"])
    bug.unfold("Card 1,")
    bug.field("Name").fill("Ada")
    send(blank["host"] + "addresses", {"seat": "bugs-1"})
    invitation = phone(blank["host"]).page.locator("[name=invitation]", has_text="Brain Bug 1")
    bug.page.goto(invitation.locator("a").get_attribute("href"))
    expect(bug.field("Name")).to_have_value("Ada")
    openings = {
        "bugs-1": "4 and 11",
        "cyber-1": "5 and 12",
        "bugs-2": "7 and 8",
        "cyber-2": "9 and 10",
    }
    for line in *(f"open {seat} {hosts}" for seat, hosts in openings.items()), "pass":
        assert post(blank["host"], line)[0] == 200
    stranded = bug.page.get_by_role("region", name="Typed, and not saved")
    expect(stranded.get_by_role("listitem")).to_have_text(["Card 1, Rank 5, unfinished. Name: Ada"])
    bug.press("Discard them")
    bug.page.reload()
    expect(stranded).to_be_hidden()


def test_the_advice_to_save_again_goes_with_the_clash(phone, blank):
    bug = phone(blank["bugs-1"])
    bug.unfold("Card 1,")
    for theirs, choice in ("Ada", "Keep theirs"), ("Eve", "Save card 1"):
        bug.field("Name").fill("Bo")
        post(blank["cyber-1"], f"name 1 {theirs}")
        bug.press("Save card 1")
        bug.hears("Save again")
        bug.press(choice)
        expect(bug.page.locator("body")).not_to_contain_text("Save again")
