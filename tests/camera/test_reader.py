import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from pegboard.camera import read_picture
from pegboard.camera.reader.index import WEIGHTS, pyramid
from pegboard.camera.reader.printed import printed_parts
from pegboard.camera.values import DECKS
from pegboard.common.errors import PegboardError
from pegboard_engine.cards import DECK
from tests.support.drawn_table import PAPER, Laid, blackened, encoded, from_afar, row, slanted, table
from tests.support.outside import CASES, missing

PHOTOS = Path(os.environ.get("PEGBOARD_PHOTOS", CASES.parent / "photos"))


def names(picture, deck="en"):
    return [str(each.card) for each in read_picture(encoded(picture), deck)]


@pytest.mark.parametrize("suit", "CDHS")
def test_every_card_is_read_at_any_angle_and_placed(suit):
    cards = [str(card) for card in DECK if card.suit == suit]
    laid = {
        card: Laid(card, 0.1 + 0.2 * (place % 5), 0.18 + 0.32 * (place // 5), 29 * place + ord(suit))
        for place, card in enumerate(cards)
    }
    seen = {str(each.card): (each.x, each.y) for each in read_picture(encoded(table(list(laid.values()))))}
    assert seen == {card: pytest.approx((each.x, each.y), abs=0.02) for card, each in laid.items()}


@pytest.mark.parametrize("deck", DECKS)
def test_each_deck_has_its_own_letters(deck):
    assert names(table("AS JH QC KD", deck), deck) == ["AS", "JH", "QC", "KD"]


@pytest.mark.parametrize("printed", ["fr", "nl", "de"])
def test_a_deck_other_than_the_one_set_is_told_by_its_letters(printed):
    assert names(table("JH QC KD", printed), "en") == ["JH", "QC", "KD"]


def test_the_setting_says_what_a_lone_v_is():
    picture = table("JH", "fr")
    assert (names(picture, "fr"), names(picture, "nl")) == (["JH"], ["QH"])


def test_overlapping_cards_are_read_from_left_to_right():
    assert names(table(row("9S 6D TC QH 2S", step=0.03))) == ["9S", "6D", "TC", "QH", "2S"]


@pytest.mark.parametrize("hidden", [(590, 290, 640, 345), (640, 375, 690, 430)])
def test_either_corner_is_enough(hidden):
    picture = table([Laid("8D", 0.5, 0.5)])
    ImageDraw.Draw(picture).rectangle(hidden, PAPER)
    assert names(picture) == ["8D"]


@pytest.mark.parametrize("scale", [0.7, 2, 6])
def test_a_card_is_read_near_and_far(scale):
    picture = table([Laid("KC", 0.5, 0.5, 20)], size=(200, 200))
    assert names(picture.resize((round(200 * scale),) * 2, Image.Resampling.LANCZOS)) == ["KC"]


@pytest.mark.parametrize("light", [1, 0.5])
def test_small_cards_are_searched_for_only_where_something_is_printed(light):
    laid = [Laid("KC", 0.1, 0.1, 20), Laid("4H", 0.5, 0.9, 100), Laid("9S", 0.96, 0.5, 200)]
    picture = table(laid, size=(2560, 1440)).reduce(2).point(lambda level: level * light)
    parts = printed_parts(pyramid(picture), [(0, 0, *picture.size)])

    assert names(picture) == ["KC", "4H", "9S"]
    assert len(parts) == 3
    assert all(right - left <= 128 >= bottom - top for left, top, right, bottom in parts)
    assert printed_parts(pyramid(picture), [(0, 0, 640, 360)]) == [min(parts)]


def test_a_mirrored_picture_is_read_and_its_cards_are_placed_as_it_has_them():
    seen = read_picture(encoded(ImageOps.mirror(table("5D 4H 6C 9S KD"))))

    assert [str(each.card) for each in seen] == ["KD", "9S", "6C", "4H", "5D"]
    assert seen[-1].x == pytest.approx(0.7, abs=0.02)


@pytest.mark.parametrize("degrees", [20, 25, 35])
def test_a_table_is_read_from_a_laptops_lid(degrees):
    assert names(slanted(table("5D 4H 6C 9S KD"), degrees)) == ["5D", "4H", "6C", "9S", "KD"]


@pytest.mark.parametrize("share", [0.25, 0.2, 0.15])
def test_a_card_too_far_away_is_left_out_rather_than_misnamed(share):
    assert set(names(from_afar(table("5D 4H 6C 9S KD"), share))) <= {"5D", "4H", "6C", "9S", "KD"}


def test_small_cards_seen_from_above_are_not_taken_for_slanted_ones():
    cards = [str(card) for card in DECK[3::4]]
    laid = [
        Laid(card, 0.1 + 0.2 * (at % 5), 0.18 + 0.32 * (at // 5), 29 * at + 150)
        for at, card in enumerate(cards)
    ]
    assert set(names(table(laid).resize((602, 339)).filter(ImageFilter.GaussianBlur(0.6)))) == set(cards)


def test_a_black_deck_with_white_and_gold_print_is_read():
    assert names(blackened(table("AS TH QC 8D 6S KH"))) == ["AS", "TH", "QC", "8D", "6S", "KH"]


def test_a_picture_without_colour_is_refused():
    with pytest.raises(PegboardError, match="no colour"):
        names(table("5D 9S").convert("L"))


def test_a_card_whose_corners_read_as_b_and_8_has_one_name():
    picture, lower = table([Laid("JH", 0.5, 0.5)], "de"), (640, 360, 700, 440)
    picture.paste(table([Laid("8H", 0.5, 0.5)]).crop(lower), lower)
    assert names(picture, "de") == ["JH"]
    assert names(table(row("8H JH", step=0.03), "de"), "de") == ["8H", "JH"]


@pytest.mark.parametrize("blur", [2, 3, 5])
def test_a_blurred_card_is_left_out_rather_than_misnamed(blur):
    cards = "8S 3S 6C 9C QD 5H"
    assert set(names(table(cards).filter(ImageFilter.GaussianBlur(blur)))) <= set(cards.split())


@pytest.mark.parametrize("size", [(1, 1), (7, 300), (2000, 9), (640, 390)])
def test_a_bare_table_of_any_shape_has_no_cards(size):
    assert names(table("", size=size)) == []


def test_the_weights_are_within_three_megabytes():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.iterdir()) <= 3_000_000


def test_the_door_loads_nothing_heavy():
    code = "import sys, pegboard.camera; print({'numpy', 'onnxruntime', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_photographs_of_real_cards_are_read():
    """Every fourth. `benchmarks.camera_accuracy` reads them all."""
    if not (PHOTOS / "labels.json").exists():
        missing("The folder of outside photographs")
    labels = json.loads((PHOTOS / "labels.json").read_text(encoding="utf-8"))
    right = wrong = cards = 0
    for file, label in list(labels.items())[::4]:
        read = {str(each.card) for each in read_picture(PHOTOS / file, label["letters"])}
        cards += len(label["cards"])
        right += len(read & set(label["cards"]))
        wrong += len(read - {*label["cards"], *label["maybe"]})
    assert right >= 0.97 * cards > 0
    assert wrong <= 1
