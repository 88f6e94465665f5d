//! The glTF importer.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::DVec3;
use optimesh::{indexcodec, vertexcodec};
use serde_json::{Value, json};

use crate::common::shared;
use crate::gltf_file::{CORNERS, FLOAT, GltfFile, SHORT, UNSIGNED_BYTE, floats};
use crate::harness::{Folder, Triangles, assert_near, resaved};

fn import(file: &GltfFile) -> Triangles {
    let folder = Folder::new();
    folder.write("level.glb", file.glb());
    folder.import("level.glb", "")
}

#[track_caller]
fn assert_refused(edit: impl FnOnce(&mut GltfFile), cause: &str) {
    let (folder, mut file) = (Folder::new(), GltfFile::square());
    edit(&mut file);
    folder.write("level.gltf", file.text());
    folder.wits("bake level.gltf -o out.wits").refuses(&["level.gltf", cause, "help: "]);
}

#[track_caller]
fn assert_faces_up(triangles: &Triangles, area: f64) {
    assert_near(triangles.area(), area, 1e-3);
    assert_near(triangles.normals().sum::<DVec3>().y, area, 1e-3);
}

#[test]
fn every_way_of_storing_a_level_bakes_to_the_same_bytes() {
    let (folder, mut file) = (Folder::new(), GltfFile::square());
    file.json["nodes"][0]["scale"] = json!([9, 1, 7]);
    file.json["images"] = json!([{"uri": "missing.png"}]);
    file.json["extensionsRequired"] = json!(["KHR_texture_basisu"]);
    folder.write("LEVEL.GLB", file.glb());
    let clean = folder.baked_bytes("LEVEL.GLB", "");

    folder.write("art/my data/é.bin", &file.buffer);
    let beside = ["my%20data/%C3%A9.bin", "my data\\é.bin"].map(|uri| (uri, file.text_with_uri(uri).into()));
    let decimal_counts = ("counts written as decimals", file.text().replace("\"count\": 4", "\"count\": 4.0").into());
    for (what, bytes) in resaved(&file.text()).into_iter().chain(beside).chain([decimal_counts]) {
        folder.write("art/level.gltf", bytes);
        assert!(folder.baked_bytes("art/level.gltf", "") == clean, "{what} changed the bake");
    }
}

#[test]
fn transforms_compose_in_double_precision_and_a_mirrored_floor_still_faces_up() {
    let mut file = GltfFile::square();
    file.json["nodes"] = json!([
        {"children": [1], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 100000.001, 5, 0, 1]},
        {"mesh": 0, "translation": [0, 0, 1], "rotation": [0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2], "scale": [-2, 1, 3]},
        {"mesh": 0, "name": "in no scene"},
    ]);
    let floor = import(&file);
    floor.assert_bounds([100_000.001, 5.0, 1.0], [100_003.001, 5.0, 3.0], 1e-9);
    assert_faces_up(&floor, 6.0);
}

#[test]
fn strips_and_fans_keep_their_facing() {
    for (mode, corners) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut file = GltfFile::square();
        let indices = file.accessor(&corners, UNSIGNED_BYTE, "SCALAR", 4);
        *file.primitive() = json!({"attributes": {"POSITION": 0}, "indices": indices, "mode": mode});
        assert_faces_up(&import(&file), 1.0);
    }
}

#[test]
fn sparse_values_replace_those_of_a_normalised_padded_accessor() {
    let shorts = |values: &[i16]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let mut file = GltfFile::square();
    let padded = shorts(&[0, 0, 0, 99, 0, 0, 32767, 99, 5, 5, 5, 99, 32767, 0, 0, 99]);
    let positions = file.accessor(&padded, SHORT, "VEC3", 4);
    file.json["bufferViews"][positions]["byteStride"] = 8.into();
    let (indices, values) = (file.view(&[2]), file.view(&shorts(&[32767, -32768, 32767])));
    file.json["accessors"][positions]["normalized"] = true.into();
    file.json["accessors"][positions]["sparse"] = json!({
        "count": 1,
        "indices": {"bufferView": indices, "componentType": UNSIGNED_BYTE},
        "values": {"bufferView": values},
    });
    file.primitive()["attributes"]["POSITION"] = positions.into();
    assert_eq!(import(&file).0[0], [DVec3::ZERO, DVec3::Z, DVec3::new(1.0, -1.0, 1.0)]);
}

#[test]
fn instances_are_placed_inside_their_node() {
    let mut file = GltfFile::square();
    let translations = file.accessor(&floats(&[0.0, 0.0, 0.0, 5.0, 1.0, 0.0]), FLOAT, "VEC3", 2);
    let scales = file.accessor(&floats(&[1.0, 1.0, 1.0, -2.0, 1.0, 2.0]), FLOAT, "VEC3", 2);
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": translations, "SCALE": scales}}});
    file.json["nodes"][0] = json!({"mesh": 0, "scale": [10, 10, 10], "extensions": instancing});
    let floors = import(&file);
    floors.assert_bounds([0.0; 3], [50.0, 10.0, 20.0], 0.0);
    assert_faces_up(&floors, 500.0);
}

/// Replaces the data of a view with `packed`, as `extension` describes it.
fn pack_view(file: &mut GltfFile, extension: &str, view: usize, packed: &[u8], mut description: Value) {
    let source = file.view(packed);
    for key in ["buffer", "byteOffset", "byteLength"] {
        description[key] = file.json["bufferViews"][source][key].clone();
    }
    file.json["bufferViews"][view] = json!({"buffer": 1, "byteLength": 64, "extensions": {extension: description}});
    file.json["extensionsRequired"] = json!([extension]);
}

#[test]
fn meshopt_views_are_unpacked_and_unfiltered() {
    let encode = |write: &dyn Fn(&mut [u8]) -> usize| {
        let mut packed = vec![0; 4096];
        let length = write(&mut packed);
        packed[..length].to_vec()
    };
    type IndexEncoder = fn(&mut [u8], &[u32]) -> usize;
    let cases: [(_, _, _, IndexEncoder); 2] = [
        ("EXT_meshopt_compression", 0, "TRIANGLES", indexcodec::encode_index_buffer),
        ("KHR_meshopt_compression", 1, "INDICES", indexcodec::encode_index_sequence),
    ];
    for (extension, version, index_mode, encode_indices) in cases {
        let mut file = GltfFile::square();
        let pack_attribute = |file: &mut GltfFile, view, bytes: &[u8], count: usize, filter| {
            let stride = bytes.len() / count;
            let packed = encode(&|out| vertexcodec::encode_vertex_buffer_level(out, bytes, count, stride, 2, version));
            let description = json!({"mode": "ATTRIBUTES", "filter": filter, "count": count, "byteStride": stride});
            pack_view(file, extension, view, &packed, description);
        };
        // Half a turn about y: three zeros, and the last two bits say that y is the component left out.
        let half_turn = [0i16, 0, 0, (0x7fff & !3) | 1].map(i16::to_le_bytes).concat();
        let rotation = file.accessor(&half_turn, SHORT, "VEC4", 1);
        file.json["accessors"][rotation]["normalized"] = true.into();
        file.json["nodes"][0]["extensions"] =
            json!({"EXT_mesh_gpu_instancing": {"attributes": {"ROTATION": rotation}}});
        pack_attribute(&mut file, rotation, &half_turn, 1, "QUATERNION");

        // A mantissa of 12 under an exponent of -2 is 3.
        let exponential = CORNERS.map(|corner| (corner as u32 * 12 + (0xfe << 24)).to_le_bytes()).concat();
        pack_attribute(&mut file, 0, &exponential, 4, "EXPONENTIAL");

        file.json["accessors"][1]["componentType"] = 5123.into();
        let packed = encode(&|out| encode_indices(out, &[0, 1, 2, 0, 2, 3]));
        pack_view(&mut file, extension, 1, &packed, json!({"mode": index_mode, "count": 6, "byteStride": 2}));

        let floor = import(&file);
        floor.assert_bounds([-3.0, 0.0, -3.0], [0.0; 3], 1e-3);
        assert_faces_up(&floor, 9.0);
    }
}

#[test]
fn cycles_and_runaway_copies_are_refused_before_any_work() {
    assert_refused(|file| file.json["nodes"] = json!([{"children": [1]}, {"mesh": 0, "children": [0]}]), "cycle");
    let doubling = (1..=80).map(|next| json!({"children": [next, next]})).chain([json!({"mesh": 0})]);
    assert_refused(|file| file.json["nodes"] = doubling.collect(), "the limit is");
    let endless = |file: &mut GltfFile| {
        let accessor = file.accessor(&[], FLOAT, "VEC3", 4_000_000_000);
        file.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": accessor}}});
    };
    assert_refused(endless, "the limit is");
}

#[test]
fn a_very_deep_chain_of_nodes_is_read() {
    let mut file = GltfFile::square();
    let chain = (1..=50_000).map(|next| json!({"children": [next], "translation": [1, 0, 0]}));
    file.json["nodes"] = chain.chain([json!({"mesh": 0})]).collect();
    import(&file).assert_bounds([50_000.0, 0.0, 0.0], [50_001.0, 0.0, 1.0], 0.0);
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    assert_refused(|file| file.buffer[48] = 9, "uses vertex 9, but there are 4");
    assert_refused(|file| file.buffer[..4].copy_from_slice(&f32::NAN.to_le_bytes()), "not a finite number");
    assert_refused(
        |file| file.json["nodes"][0] = json!({"name": "stray", "mesh": 0, "scale": [1e20, 1, 1]}),
        "`stray`",
    );
    assert_refused(|file| file.json["nodes"][0]["mesh"] = 3.into(), "mesh 3 is used, but the file has 1");
    assert_refused(|file| file.json["accessors"][0]["count"] = 5.into(), "do not fit its view");
    assert_refused(|file| file.buffer.truncate(20), "runs past buffer 0");
    assert_refused(|file| file.json["asset"]["version"] = "1.0".into(), "glTF version `1.0`");
    assert_refused(|file| file.json["extensionsRequired"] = json!(["ACME_voxels"]), "ACME_voxels");
    assert_refused(|file| file.primitive()["mode"] = 1.into(), "no triangles");

    let (folder, file) = (Folder::new(), GltfFile::square());
    folder.write("level.gltf", file.text_with_uri("gone.bin"));
    folder.wits("bake level.gltf -o out.wits").refuses(&["`gone.bin` is missing"]);
    folder.write("level.gltf", "{\n\"asset\":\n");
    folder.wits("bake level.gltf -o out.wits").refuses(&["level.gltf:3: "]);
    for length in [4, 11, 19, 100, file.glb().len() - 1] {
        folder.write("level.glb", &file.glb()[..length]);
        folder.wits("bake level.glb -o out.wits").refuses(&["cut short"]);
    }
}

#[test]
fn the_public_gltf_files_are_read_as_their_authors_meant() {
    let Some(files) = shared("data/gltf") else { return };
    let folder = Folder::new();
    // Triangles, area and signed volume, worked out apart from Wits.
    for (name, count, area, volume) in [
        ("Box.glb", 12, 6.0, 1.0),
        ("Buffer_Interleaved/Buffer_Interleaved_03.gltf", 2, 1.0, 0.0),
        ("Duck-vp-12-vt-12-vn-12.glb", 4212, 7.0237, 1.1958),
        ("Node_NegativeScale/Node_NegativeScale_01.gltf", 54, 414.75, 180.5),
        ("TriangleWithPaddingInGlbBin.glb", 1, 0.5, 0.0),
        ("box_sparse.glb", 12, 6.0, -1.0),
        ("cubeQuantized.glb", 12, 6.0, 1.0),
        ("modes/Mesh_PrimitiveMode_04.gltf", 2, 1.0, 0.0),
        ("modes/Mesh_PrimitiveMode_05.gltf", 2, 1.0, 0.0),
        ("modes/Mesh_PrimitiveMode_06.gltf", 2, 1.0, 0.0),
        ("modes/Mesh_PrimitiveMode_11.gltf", 2, 1.0, 0.0),
        ("modes/Mesh_PrimitiveMode_14.gltf", 2, 1.0, 0.0),
        ("modes/Mesh_PrimitiveMode_15.gltf", 2, 1.0, 0.0),
        ("scaled_instances/cube_att.gltf", 48, 180.0, 100.0),
        ("sparse/SimpleSparseAccessor.gltf", 12, 12.0, 0.0),
    ] {
        let triangles = folder.import(files.join(name), "");
        assert_eq!(triangles.0.len(), count, "{name}");
        assert_near(triangles.area(), area, 1e-3);
        assert_near(triangles.volume(), volume, 1e-3);
    }
    folder.wits_on("bake -o out.wits", files.join("Box_Draco.glb")).refuses(&["Draco", "export it again"]);
    folder.wits_on("bake -o out.wits", files.join("modes/Mesh_PrimitiveMode_00.gltf")).refuses(&["points and lines"]);
}
