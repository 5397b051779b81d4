"""A whole game in Firefox and in WebKit, through Selenium."""

import asyncio
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.games import ANN
from tests.web.conftest import require
from tests.web.support import hidden_cells, on_sqlite_alone

pytestmark = on_sqlite_alone(pytest.mark.slow)
NOT_YET = ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException


@contextmanager
def firefox():
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    require(program and driver, "Firefox tests: install Firefox and geckodriver to run them")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextmanager
def webkit():
    program, driver = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None), shutil.which("WebKitWebDriver")
    require(program and driver and shutil.which("Xvfb"), "WebKit tests: install webkit2gtk-driver and xvfb to run them")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    start_screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(start_screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        try:
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment)) as browser:
                yield browser
        finally:
            screen.terminate()


def play(launch, link, in_the_service):
    with launch() as browser:
        wait = WebDriverWait(browser, 60, 0.05, NOT_YET).until

        def find(path):
            return wait(lambda _: browser.find_element(By.XPATH, path))

        def click(path):
            find(f"{path}[not(@disabled)]")
            wait(lambda _: not browser.find_elements(By.CSS_SELECTOR, ".settling, [aria-busy]"))
            wait(lambda _: find(path).click() is None)

        browser.set_window_size(1100, 900)
        browser.get(link)
        for label in ("Play", "Rotate", "Shuffle", "Start the battle"):
            click(f"//button[.='{label}']")
        find("//*[@role='grid']")
        (hits, _), cells = in_the_service(browser.current_url.rpartition("/")[2]), "(//*[@role='gridcell'])"
        for number in hits:
            click(f"{cells}[{number + 1}]")
            find(f"{cells}[{number + 1}][@data-mark!='']")
        find("//summary[contains(., 'Checked by your browser')]")
        click("//a[.='Review']")
        find("//*[@data-chance]")
        assert not find("//*[@id='too-old']").is_displayed()
        click("//a[@aria-label='Home']")
        return find("//ul[contains(@class, 'past')]").text


@pytest.mark.parametrize("launch", [firefox, webkit])
async def test_a_whole_game_and_its_review(service, address, launch):
    loop = asyncio.get_running_loop()

    def in_the_service(game_id):
        return asyncio.run_coroutine_threadsafe(hidden_cells(service, game_id), loop).result()

    assert "Won, 17 guesses" in await asyncio.to_thread(
        play, launch, await service.sign_in.new_link(ANN), in_the_service
    )
