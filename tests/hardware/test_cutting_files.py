"""The committed cutting files, and those for other sizes, read back from their bytes."""

from functools import cache
from itertools import combinations, pairwise, product
from math import dist

import pytest
from shapely import Point, STRtree, affinity, box, union_all

from hardware.scripts.case.cutfiles import as_dxf
from hardware.scripts.case.design import design
from hardware.scripts.case.plan import Plan
from hardware.scripts.kit import HOME, made_to_measure
from hardware.scripts.sizes import STRIPS, Sizes
from pegboard.common import layout
from pegboard_firmware import config
from tests.support.cut_files import read_dxf, read_svg

PIECES = ("faceplate", "baffle", "deck", "base", "back", "front", "side", "clip")
BUILDS = {
    "committed": Sizes(),
    "narrow, thin, no kerf": Sizes(**STRIPS["narrow"] | {"strip_height": 0.5}, thickness=2.2, kerf=0),
    "thick": Sizes(thickness=4.8, kerf=0.3, strip_width=10, button_depth=65),
}


@cache
def sheets(sizes):
    return design(Plan(sizes))


@cache
def piece(sizes, name):
    if sizes == Sizes():
        return read_dxf((HOME / f"cutting/{name}.dxf").read_bytes(), sizes.kerf)
    return read_dxf(as_dxf(sheets(sizes)[name], sizes.kerf), sizes.kerf)


@pytest.fixture(params=BUILDS.values(), ids=list(BUILDS))
def sizes(request):
    return request.param


def size_of(shape):
    left, top, right, bottom = shape.bounds
    return right - left, bottom - top


def chain(sizes, lane):
    """A lane's holes as a wire would join them: out along its row, and home along the mirror of that row."""
    holes = piece(sizes, "faceplate").centres(3)
    levels = sorted({round(y, 2) for _, y in holes})
    assert len(levels) == 6
    out, home = (
        sorted(at for at in holes if round(at[1], 2) == y) for y in (levels[lane], levels[-1 - lane])
    )
    return out + home[::-1]


@pytest.mark.parametrize("name", PIECES)
def test_the_svg_and_the_dxf_draw_the_same_piece(name):
    sizes = Sizes()
    svg, dxf = read_svg((HOME / f"cutting/{name}.svg").read_bytes(), sizes.kerf), piece(sizes, name)
    shapes = [[each.outline, *each.openings, *each.engraving] for each in (svg, dxf)]
    assert max(one.hausdorff_distance(other) for one, other in zip(*shapes, strict=True)) < 0.005


@pytest.mark.long
def test_a_makers_kit_has_the_pieces_that_are_tested_here(sizes):
    kit = made_to_measure(Plan(sizes))
    for name in PIECES:
        assert kit[f"cutting/{name}.dxf"] == as_dxf(sheets(sizes)[name], sizes.kerf)


@pytest.mark.parametrize("lane", range(3))
@pytest.mark.long
def test_the_holes_are_at_the_strips_pitch_and_in_the_order_of_its_leds(sizes, lane):
    holes = chain(sizes, lane)
    assert len(holes) + 1 == config.LEDS
    for row, way in ((holes[:61], 1), (holes[61:], -1)):
        steps = [after[0] - before[0] for before, after in pairwise(row)]
        assert steps == pytest.approx([way * sizes.pitch] * 60, abs=0.002)
        assert row[-1][0] - row[0][0] == pytest.approx(way * 60 * sizes.pitch, abs=0.002)
    levels = sorted({round(y, 2) for _, y in piece(sizes, "faceplate").centres(3)})
    for number, (x, y) in enumerate(holes):
        shown = layout.Place(levels.index(round(y, 2)), round((x - holes[0][0]) / sizes.pitch))
        assert shown == layout.place_of(lane, number)


def test_each_lamp_is_beside_its_own_button_and_the_buttons_run_clockwise(sizes):
    face = piece(sizes, "faceplate")
    buttons, lamps = face.centres(sizes.button_hole), face.centres(7)
    assert [min(buttons, key=lambda button: dist(button, lamp)) for lamp in lamps] == buttons
    left, right, front = buttons
    assert left[0] < front[0] < right[0]
    assert front[1] > left[1] == right[1]


def test_the_baffle_gives_every_led_a_well_of_its_own(sizes):
    face, wells = piece(sizes, "faceplate"), STRtree(piece(sizes, "baffle").openings)
    leds = [box(x - 1.2, y - 1.2, x + 1.2, y + 1.2) for x, y in face.centres(3) + face.centres(7)]
    held, by = wells.query(leds, "within")
    assert len(set(held)) == len(set(by)) == 3 * config.LEDS


def test_the_strips_lie_side_by_side_just_under_the_baffle_and_clear_of_every_screw(sizes):
    holes, half = piece(sizes, "faceplate").centres(3), sizes.strip_width / 2
    left, right = min(holes)[0], max(holes)[0]
    strips = [box(left, y - half, right, y + half) for y in {round(y, 2) for _, y in holes}]
    heads = [Point(at).buffer(3.5) for at in piece(sizes, "deck").centres(3.4)]
    assert not any(one.intersects(other) for one, other in combinations(strips, 2))
    assert not union_all(strips).intersects(union_all(heads))
    assert 0 <= Plan(sizes).gap - sizes.strip_height < 0.5


def test_each_lamp_passes_through_the_deck_and_has_wood_to_stick_to(sizes):
    deck, across, along = piece(sizes, "deck"), sizes.strip_width / 2, sizes.pitch / 2 + 0.5
    assert len(deck.centres(sizes.strip_width + 1.5)) == 3
    for x, y in piece(sizes, "faceplate").centres(7):
        assert deck.material.contains(box(x - across, y - along, x + across, y + along))


def test_a_line_crosses_the_lanes_after_every_fifth_hole_and_the_heavy_ones_mark_the_game(sizes):
    marks = union_all(piece(sizes, "faceplate").engraving)
    for lane in range(3):
        widths = {}
        for number, (x, y) in enumerate(chain(sizes, lane)[:-1]):
            reach = x + (sizes.pitch if number <= 60 else -sizes.pitch) * 0.7
            widths[number] = marks.intersection(box(min(x, reach), y - 0.5, max(x, reach), y + 0.5)).area
        assert [number for number, width in widths.items() if width > 0.1] == list(range(0, 121, 5))
        assert [number for number, width in widths.items() if width > 0.6] == [0, 60, 90, 120]


@pytest.mark.parametrize("name", PIECES)
def test_no_cuts_overlap_or_leave_a_thin_web(sizes, name):
    least = max(1.5, sizes.thickness / 2) - 0.02
    cut = piece(sizes, name)
    assert cut.outline.is_valid
    edge, openings = cut.outline.exterior, STRtree(cut.openings)
    for index, opening in enumerate(cut.openings):
        assert cut.outline.contains(opening)
        assert edge.distance(opening) >= least
        assert list(openings.query(opening, "dwithin", distance=least)) == [index]


@pytest.mark.parametrize("name", ["faceplate", "deck", "base", "back"])
def test_engraving_is_all_on_wood(sizes, name):
    cut = piece(sizes, name)
    assert cut.material.contains(union_all(cut.engraving))


def test_the_nine_pillars_screws_pass_through_every_sheet(sizes):
    screws = piece(sizes, "faceplate").centres(3.4)
    assert len(screws) == 9
    for name in ("baffle", "deck", "base"):
        others = piece(sizes, name).centres(3.4)
        assert all(min(dist(screw, other) for other in others) < 0.005 for screw in screws)


def test_the_heads_of_the_decks_screws_have_room_in_the_baffle_and_are_hidden(sizes):
    face, deck = piece(sizes, "faceplate"), piece(sizes, "deck")
    screws = [at for at in deck.centres(3.4) + deck.centres(2.8) if face.material.contains(Point(at))]
    assert len(screws) == 4 + 2 + 2
    heads = union_all([Point(at).buffer(3) for at in screws])
    assert not heads.intersects(piece(sizes, "baffle").material)
    assert face.material.contains(heads)


def test_the_buttons_the_screen_and_the_pads_tail_pass_through_the_lid(sizes):
    face = piece(sizes, "faceplate")
    window, slot = (opening for opening in face.openings if size_of(opening)[0] > size_of(opening)[1] + 1)
    assert size_of(window)[0] > sizes.view_width
    assert size_of(window)[1] > sizes.view_height
    assert size_of(slot)[0] > sizes.tail_width
    (x, y), across, down = window.centroid.coords[0], sizes.screen_width / 2, sizes.screen_height / 2
    module = box(x - across, y - down, x + across, y + down)
    assert module.contains(window)
    nuts = [Point(at).buffer(sizes.button_nut / 2) for at in face.centres(sizes.button_hole)]
    for name, part in product(("baffle", "deck"), (module, slot.buffer(-0.05), *nuts)):
        assert not part.intersects(piece(sizes, name).material)


def test_every_part_fits_inside_the_case(sizes):
    width, depth = size_of(piece(sizes, "base").outline)
    sheet, plan = sizes.thickness, Plan(sizes)
    inside = box(sheet, sheet, width - sheet, depth - sheet).buffer(0.01)
    under_baffle = size_of(piece(sizes, "front").outline)[1] - sheet
    under_deck = under_baffle - plan.gap - sheet
    assert under_deck == pytest.approx(plan.pillar, abs=0.01)
    assert plan.gap >= sizes.strip_height
    assert under_baffle + 2 * sheet > sizes.button_depth
    assert inside.contains(piece(sizes, "deck").outline)
    for body in plan.bodies():
        assert inside.contains(body.footprint), body.name
        assert body.depth <= under_deck + 0.01, body.name
    for one, other in combinations(plan.bodies(), 2):
        assert one.footprint.intersection(other.footprint).area < 0.01, (one.name, other.name)
    strip = sizes.strip_width / 2
    for x, y in piece(sizes, "faceplate").centres(3)[::60]:
        assert piece(sizes, "deck").material.contains(box(x - 4.5, y - strip, x + 4.5, y + strip))


def test_the_switch_and_the_inlet_come_through_the_wall_where_there_is_room_for_them(sizes):
    back = piece(sizes, "back")
    width, _ = size_of(back.outline)
    room = {body.name: body.footprint.centroid.x for body in Plan(sizes).bodies()}
    seen_from_behind = [width - opening.centroid.x for opening in back.openings]
    assert seen_from_behind == pytest.approx([room["switch"], room["inlet"]], abs=0.01)


def test_the_trays_fingers_fill_each_others_notches(sizes):
    sheet = sizes.thickness
    base, back, front, side = (piece(sizes, name).outline for name in ("base", "back", "front", "side"))
    (width, depth), height = size_of(base), size_of(side)[1]
    back, left = (affinity.scale(wall, -1, 1) for wall in (back, side))

    def owners(x, y, down):
        """How many pieces have wood at this point of the assembled tray."""
        return (
            (down > height - sheet and base.contains(Point(x, y)))
            + (y < sheet and back.contains(Point(x, down)))
            + (y > depth - sheet and front.contains(Point(x, down)))
            + (x < sheet and left.contains(Point(y, down)))
            + (x > width - sheet and side.contains(Point(y, down)))
        )

    def along(length):
        return [step + 0.4567 for step in range(int(length))]

    xs, ys, floor = (sheet / 2, width - sheet / 2), (sheet / 2, depth - sheet / 2), [height - sheet / 2]
    edges = [
        product(along(width), ys, floor),
        product(xs, along(depth), floor),
        product(xs, ys, along(height)),
    ]
    assert {owners(*point) for edge in edges for point in edge} == {1}
