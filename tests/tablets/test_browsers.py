"""Real browsers. Their screenshots are left in build/shots, to be looked at."""

from pathlib import Path

from game.minigames.mines.round import MinesRound
from tools.qa import xserver
from tools.qa.tablets import browsers
from tools.qa.tablets.browsers import WebBrowser
from tools.qa.tablets.client import CHROMEBOOK, IPAD
from tools.qa.xserver import wait_for

SHOTS = Path(__file__).resolve().parents[2] / "build" / "shots"
COUNT_SOUNDS = """
    const start = AudioBufferSourceNode.prototype.start;
    window.played = 0;
    AudioBufferSourceNode.prototype.start = function () { played++; start.call(this); };
"""


def shoot(browser, name):
    browser.screenshot(SHOTS / f"tablets-{name}.png")


def says(browser, notice):
    wait_for(lambda: browser.notice == notice, f"the notice {notice!r}")
    return browser.run("return document.body.innerText")


def devtools(browser, command, **parameters):
    browser.call("POST", "/goog/cdp/execute", cmd=command, params=parameters)


def test_an_ipad_plays_by_touch_alone_in_its_own_language(room, need):
    need(browsers.missing("chromium"))
    with WebBrowser(IPAD).start_chromium("es") as ipad:
        ipad.visit(room.url)
        ipad.run(COUNT_SOUNDS)
        pupil = room.seat(0, ipad, "es")
        pupil.looks_right()
        pupil.click("game:mines", "mode:classic")
        assert "board:15" in pupil.twin.names() and "board:20" not in pupil.twin.names()
        pupil.click("play", "skip")
        pupil.click_at(pupil.twin.sees(MinesRound).field.cell_box((4, 4)).centre)
        pupil.twin.wait(0.7)
        pupil.looks_right()
        shoot(ipad, "ipad-mines")
        wait_for(lambda: ipad.run("return played") > 0, "a sound")

        ipad.call("POST", "/refresh")
        pupil.twin.screen.interrupted("focus")
        pupil.looks_right()
        phone = {"width": 390, "height": 844, "deviceScaleFactor": 3, "mobile": True}
        devtools(ipad, "Emulation.setDeviceMetricsOverride", **phone)
        assert "Gira la pantalla" in says(ipad, "turn")
        shoot(ipad, "phone-upright")


def test_a_chromebook_types_the_address_races_by_keyboard_and_is_told_what_goes_wrong(room, need):
    need(browsers.missing("chromium"))
    with WebBrowser(CHROMEBOOK).start_chromium() as chromebook:
        chromebook.visit(room.url[:-4] + "AAAA")
        assert "This code is old" in says(chromebook, "wrong")
        shoot(chromebook, "old-code")
        chromebook.type("\n")  # Ask to come in
        room.tablets.let_in(wait_for(lambda: room.tablets.view.waiting, "the request"))
        pupil = room.pupil_at(chromebook)
        while not pupil.twin.arcade.turn:
            pupil.type("\n")
        wait_for(room.signed_in, "the pupil")
        answers = pupil.twin.race()
        room.start_race()
        chromebook.type("".join(answers[:12]))
        wait_for(lambda: room.lanes()[room.signed_in()[0]].done == 12, "the lane")
        shoot(chromebook, "chromebook-race")

        room.process.kill()
        assert "connection is lost" in says(chromebook, "lost")
        says(chromebook, "")
        room.link.close_tablets()
        assert "closed" in says(chromebook, "closed")

        room.open_tablets()
        devtools(
            chromebook, "Page.addScriptToEvaluateOnNewDocument", source="delete window.PointerEvent"
        )
        chromebook.visit(room.url)
        assert "too old" in chromebook.run("return document.body.innerText")


def test_webkit_draws_the_same_screens_and_races(room, need):
    need(browsers.missing("webkit") or " ".join(xserver.missing()))
    with WebBrowser(IPAD).start_webkit() as safari:
        safari.visit(room.url)
        pupil = room.pupil_at(safari)
        pupil.click("login")
        pupil.type("Núñez")
        pupil.looks_right()
        pupil.click("cancel")
        pupil.sign_in(room.pupils[0])
        pupil.looks_right()
        wait_for(room.signed_in, "the pupil")
        answers = pupil.twin.race()
        room.start_race()
        safari.type("".join(answers[:12]))
        wait_for(lambda: room.lanes()[room.pupils[0]].done == 12, "the lane")
        shoot(safari, "webkit-race")
