import dataclasses
import io

import numpy as np
import pytest
import trimesh

from facedown_host.common.profiles import built_in_boards, load_profile
from facedown_host.making.kit.card import card_case
from facedown_host.making.kit.case import SEATINGS, box
from facedown_host.making.kit.checks import faults
from facedown_host.making.kit.printed import printed_case, printed_pieces, stl
from facedown_host.making.kit.size import size_for

each_display = pytest.mark.parametrize("inches", ["0.96", "1.3", "2.42"])
each_board = pytest.mark.parametrize("board", built_in_boards())
each_material = pytest.mark.parametrize("make", [card_case, printed_case])


def sized(board, *changes, inches=None):
    return size_for(load_profile(board), list(changes), inches)


def meshes(size):
    """Each STL as an independent library reads it."""
    pieces = printed_pieces(size).items()
    return {name: trimesh.load_mesh(io.BytesIO(stl(solid)), "stl") for name, (_, solid) in pieces}


@each_board
@each_material
@each_display
def test_the_usual_cases_pass(make, board, inches):
    assert faults(make(sized(board, inches=inches))) == []


@each_material
@each_display
@pytest.mark.parametrize(("margin", "hidden"), [(-8, False), (8, True)])
def test_a_hood_hides_the_display_where_similar_triangles_say(make, inches, margin, hidden):
    """The worst line runs from the lowest, farthest eye to the near end of the display."""
    case = make(sized("keypad", inches=inches))
    _, near_end, _, _, _, display_top = case.shared_display("face to face").board.bounding_box()
    mouth = case.at_seat(case.hood, "A").bounding_box()[1]
    line = display_top + (330 - display_top) * (mouth - near_end) / (-550 - near_end)
    found = faults(make(sized("keypad", f"hood_height={line + margin}", inches=inches)))
    assert any("face to face, a hood hides the display" in fault for fault in found) == hidden


def test_a_measured_display_needs_no_size_in_inches():
    measured = sized("private", "display_width=36", "display_height=34")
    assert measured == sized("private", inches="1.3")
    assert measured.private_display == (36, 34)
    assert sized("keypad", "display_width=30").display_height == 28
    assert sized("keypad", "display_width=62").display_height == 44
    assert sized("keypad", "display_height=40").display_width == 73
    assert sized("keypad", "display_width=62", inches="2.42").display_height == 44
    assert sized("private").private_display == (28, 28)


@each_material
@pytest.mark.parametrize(("x", "y"), [((-21, -19), (-6, 6)), ((-6, 6), (33, 36))])
def test_a_large_displays_pins_pass_through_the_stand_at_its_top_or_its_end(make, x, y):
    case, pins = make(sized("keypad")), box(x, y, (-9, 4))
    whole = case.assembled("face to face")
    assert (whole ^ case.on_stand(pins, "face to face")).volume() == 0
    assert (whole ^ case.on_stand(pins.rotate((0, 0, 180)), "face to face")).volume() > 0


@each_material
def test_a_short_hood_shows_its_keys_in_both_seatings(make):
    found = faults(make(sized("keypad", "hood_depth=80")))
    assert found == [
        f"seated {seating}, an opponent can see the keys. Raise hood_depth." for seating in SEATINGS
    ]


@each_material
def test_a_gap_in_a_side_wall_is_found(make):
    case = make(sized("private"))
    window = box((80, 100), (-90, -30), (20, 70))
    found = " ".join(faults(dataclasses.replace(case, hood=case.hood - window)))
    assert "opponent can see the keys" in found
    assert "opponent can see the private display" in found


@each_material
def test_a_roofless_shield_is_found(make):
    case = make(sized("keypad"))
    low = case.shield.trim_by_plane((0, 0, -1), -10)
    assert "see under the shield" in " ".join(faults(dataclasses.replace(case, shield=low)))


@each_material
@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("hood_width=90", "hand does not fit"),
        ("hood_back=25", "hand does not fit"),
        ("pad_width=120", "pad does not fit"),
        ("base_height=30", "breadboard and its wires do not fit"),
        ("hood_height=70", "cannot see their own keys"),
        ("hood_height=240", "hides the display"),
    ],
)
def test_a_bad_dimension_is_named(make, change, fault):
    assert fault in " ".join(faults(make(sized("keypad", change))))


@each_material
def test_a_base_with_no_openings_is_found(make):
    case = make(sized("keypad"))
    found = " ".join(faults(dataclasses.replace(case, base=case.base.hull())))
    assert all(word in found for word in ("USB", "BOOTSEL", "no way into the base"))


@each_material
@pytest.mark.parametrize("seating", SEATINGS)
def test_the_stand_rests_on_the_base_and_the_shield_clears_the_display(make, seating):
    case = make(sized("keypad"))
    stand = case.in_stand(case.stand, seating)
    assert (stand ^ case.base).volume() < 1
    assert (stand.translate((0, 0, -0.4)) ^ case.base).volume() > 300  # a whole face, not an edge
    assert (case.shield_for("A", seating) ^ case.shared_display(seating).board).volume() < 1e-6


@each_board
@pytest.mark.parametrize(("inches", "wall"), [("0.96", 2), ("1.3", 1.2), ("2.42", 2), ("2.42", 4)])
def test_every_stl_is_one_watertight_body_on_the_bed(board, inches, wall):
    for name, mesh in meshes(sized(board, f"wall={wall}", inches=inches)).items():
        assert mesh.is_volume, name  # watertight, and wound outwards
        assert mesh.body_count == 1, name
        assert np.allclose(mesh.bounds[0], 0, atol=1e-4), name
        assert mesh.extents.max() <= 180, name


@each_board
def test_nothing_overhangs_but_the_tops_of_slots(board):
    for name, mesh in meshes(sized(board)).items():
        hanging = (mesh.face_normals[:, 2] < -0.71) & (mesh.triangles_center[:, 2] > 0.01)
        bridges = {"tray": 2 * (30 + 30 + 18), "stand": 2 * (6 + 16)}.get(name, 0)
        assert mesh.area_faces[hanging].sum() == pytest.approx(bridges, abs=0.1), name


def test_stl_has_the_dimensions_asked_for():
    pieces = meshes(sized("keypad", "hood_width=120", "hood-depth = 130mm", "wall=3"))
    width, _, depth = pieces["hood"].extents
    assert (width, depth) == pytest.approx((120 + 2 * 3, 130 + 3))
    assert pieces["deck"].extents == pytest.approx((70, 77, 5))
    play = pieces["tray"].extents[:2] - 2 * 3 - pieces["lid"].extents[:2]
    assert play == pytest.approx((0.6, 0.6), abs=1e-3)
