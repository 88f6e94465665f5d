"""Models and marks up the yard in Blender, and exports it: blender --background --python make_yard.py"""

from pathlib import Path
from typing import Any

import bpy  # type: ignore[import-not-found]

Point = tuple[float, float, float]


def finish(name: str, properties: dict[str, Any]) -> Any:
    """Names the object that was just added, and gives it custom properties."""
    made = bpy.context.active_object
    made.name = name
    for key, value in properties.items():
        made[key] = value
    return made


def box(name: str, low: Point, high: Point, **properties: Any) -> Any:
    centre = [(a + b) / 2 for a, b in zip(low, high)]
    bpy.ops.mesh.primitive_cube_add(size=1, location=centre)
    bpy.context.active_object.scale = [b - a for a, b in zip(low, high)]
    return finish(name, properties)


def empty(name: str, location: Point, **properties: Any) -> Any:
    bpy.ops.object.empty_add(location=location)
    return finish(name, properties)


def adopt(parent: Any, children: dict[str, Point]) -> None:
    """Parents new empties and leaves them where they are, as Ctrl+P does."""
    for name, location in children.items():
        child = empty(name, location)
        child.parent = parent
        child.matrix_parent_inverse = parent.matrix_world.inverted()


def model() -> None:
    box("Ground", (0, -20, -1), (30, 0, 0))
    box("Road", (30, -20, -1), (34, 0, 0), wits_ground=3)
    box("Tower", (2, -6, 0), (6, -2, 3))
    box("Low wall", (12, -8, 0), (18, -7.6, 1.2))
    box("Crate", (22, -6, 0), (24, -4, 1.2), wits_ground="blocked")
    box("Bush", (8, -4, 0), (9, -3, 1.5), wits_ground="ignored")


def mark_up() -> None:
    quarter_turn = 1.5707963267948966
    sniper = empty("wits_spot_vantage", (4, -4, 3), wits_tags="sniper", wits_score=0.9)
    sniper.rotation_euler = (0, 0, quarter_turn)
    empty("wits_spot_vantage", (28, -18, 0), wits_tags="sniper fallback")
    adopt(empty("Bench", (10, -17, 0), wits="spot", wits_tags="seat"), {"Look at": (10, -10, 0)})
    bpy.ops.object.camera_add(location=(20, -2, 4), rotation=(quarter_turn / 2, 0, 2 * quarter_turn))
    finish("wits_spot_camera", {})

    ladder = empty("wits_link_ladder", (7, -4, 0), wits_two_way=True, wits_tags="climb")
    adopt(ladder, {"Ladder top": (5.3, -4, 3)})
    rounds = empty("wits_route_rounds", (15, -10, 0), wits_loop=False)
    adopt(rounds, {"Stop10": (26, -10, 0), "Stop2": (15, -12, 0), "Stop1": (3, -10, 0)})

    bpy.ops.mesh.primitive_cylinder_add(radius=2, depth=1, location=(20, -16, 0))
    finish("wits_area_pond", {"wits_ground": 7, "wits_tags": "water"})
    empty("wits_area_flower_bed", (4, -16, 0), wits_ground="blocked").scale = (2, 1, 1)
    box("wits_remove_spots_cover", (11, -7.8, -1), (19, -5, 2))
    empty("wits_tag_spots_cover", (15, -9, 0), wits_within=5, wits_tags="safe")


bpy.ops.wm.read_factory_settings(use_empty=True)
model()
mark_up()
bpy.ops.export_scene.gltf(
    filepath=str(Path(__file__).with_name("yard.glb")),
    export_extras=True,
    export_cameras=True,
    export_normals=False,
    export_texcoords=False,
)
