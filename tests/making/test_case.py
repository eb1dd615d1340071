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

LARGER_DISPLAY = ["display_width=36", "display_height=34"]
each_board = pytest.mark.parametrize("board", built_in_boards())
each_material = pytest.mark.parametrize("make", [card_case, printed_case])


def sized(board, *changes):
    return size_for(load_profile(board), list(changes))


def meshes(size):
    """Each STL as an independent library reads it."""
    pieces = printed_pieces(size).items()
    return {name: trimesh.load_mesh(io.BytesIO(stl(solid)), "stl") for name, (_, solid) in pieces}


@each_board
@each_material
@pytest.mark.parametrize("changes", [[], LARGER_DISPLAY])
def test_the_usual_cases_pass(make, board, changes):
    assert faults(make(sized(board, *changes))) == []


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
        ("hood_height=220", "hides the display"),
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
    assert (case.shield ^ case.module).volume() == 0


@each_board
@pytest.mark.parametrize("changes", [[], [*LARGER_DISPLAY, "wall=1.2"], ["wall=4"]])
def test_every_stl_is_one_watertight_body_on_the_bed(board, changes):
    for name, mesh in meshes(sized(board, *changes)).items():
        assert mesh.is_volume, name  # watertight, and wound outwards
        assert mesh.body_count == 1, name
        assert np.allclose(mesh.bounds[0], 0, atol=1e-4), name
        assert mesh.extents.max() <= 180, name


@each_board
def test_nothing_overhangs_but_the_tops_of_the_trays_slots(board):
    for name, mesh in meshes(sized(board)).items():
        hanging = (mesh.face_normals[:, 2] < -0.71) & (mesh.triangles_center[:, 2] > 0.01)
        bridges = {"tray": 2 * (30 + 30 + 18), "stand": 2 * 6}.get(name, 0)
        assert mesh.area_faces[hanging].sum() == pytest.approx(bridges, abs=0.1), name


def test_stl_has_the_dimensions_asked_for():
    pieces = meshes(sized("keypad", "hood_width=120", "hood-depth = 130mm", "wall=3"))
    width, _, depth = pieces["hood"].extents
    assert (width, depth) == pytest.approx((120 + 2 * 3, 130 + 3))
    assert pieces["deck"].extents == pytest.approx((70, 77, 5))
    play = pieces["tray"].extents[:2] - 2 * 3 - pieces["lid"].extents[:2]
    assert play == pytest.approx((0.6, 0.6), abs=1e-3)
