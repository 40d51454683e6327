//! Elevation files as they come.

use std::io::{Cursor, Write};

use loadpath_terrain::elevation::{Aerial, Elevation, Scale, Window};
use proptest::{prelude::*, test_runner::RngSeed};
use tiff::{
    encoder::{Compression, TiffEncoder, colortype::Gray32Float},
    tags::Tag,
};

const CLEAN: &str =
    "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -9999\n1.5 2 3\n4 -9999 6\n";

fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Elevation, String> {
    Elevation::from_bytes(name, bytes.into(), Scale::default()).map_err(|error| error.0)
}

fn values(elevation: &Elevation) -> Vec<Option<f64>> {
    elevation.heights.values().iter().map(|&value| Some(value).filter(|value| !value.is_nan())).collect()
}

fn geotiff() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap().with_compression(Compression::Lzw);
    let mut image = encoder.new_image::<Gray32Float>(3, 2).unwrap();
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[10.0, 10.0, 0.0][..]).unwrap();
    image.encoder().write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 100.0, 220.0, 0.0][..]).unwrap();
    image.encoder().write_tag(Tag::GdalNodata, "-9999").unwrap();
    image.write_data(&[1.5, 2.0, 3.0, 4.0, -9999.0, 6.0]).unwrap();
    bytes.into_inner()
}

fn zipped(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(bytes).unwrap();
    archive.finish().unwrap().into_inner()
}

fn png() -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    read("a.asc", CLEAN.replace("4 -9999", "4 5")).unwrap().write(&folder.path().join("a.png")).unwrap();
    std::fs::read(folder.path().join("a.png")).unwrap()
}

#[test]
fn every_way_of_writing_one_grid_reads_the_same() {
    let texts = [
        CLEAN.to_owned(),
        CLEAN.to_uppercase(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(' ', "\t"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace("1.5", "1,5"),
        CLEAN.replace("2 3\n4", "2\n3 4"),
        CLEAN.replace("-9999", "nan"),
        CLEAN.replace("NODATA_value", "nodata"),
        CLEAN.replace("-9999", "-3.4028234663852886e+38"),
        CLEAN.replace("cellsize 10", "dy 10\ndx 10"),
        "3 mx\n2 my\n105 xlower\n205 ylower\n10 cellsize\n-9999 nodata_value\n1.5 2 3\n4 -9999 6\n".into(),
        "105 215 1.5\n115 215 2\n125 215 3\n105 205 4\n125 205 6\n".into(),
        "A survey\nNorthing;Easting;Z\n205;125;6\n\n205;105;4\n215;105;1,5\n215;115;2\n215;125;3\n".into(),
        "# z y x\n1.5 215 105\n2 215 115\n3 215 125\n4 205 105\nnan 205 115\n6 205 125\n".into(),
        CLEAN.replace("ncols 3\nnrows 2", "nrows 2\nncols 3"),
        CLEAN.replace("xllcorner 100\nyllcorner 200", "xllcenter 105\nyllcenter 205"),
    ];
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        texts.map(String::into_bytes).into_iter().chain([utf16, geotiff(), zipped("../../dem/a.asc", CLEAN.as_bytes())])
    {
        let shown = String::from_utf8_lossy(&bytes).into_owned();
        let elevation = read("a", bytes).unwrap_or_else(|error| panic!("{error}: {shown}"));
        assert_eq!(values(&elevation), [Some(1.5), Some(2.0), Some(3.0), Some(4.0), None, Some(6.0)], "{shown}");
        assert_eq!(
            (elevation.heights.size(), elevation.cell_m, elevation.placement.corner),
            ((3, 2), Some([10.0; 2]), [100.0, 200.0]),
            "{shown}"
        );
    }
}

#[test]
fn a_bad_grid_is_refused_with_its_line_and_cause() {
    let faults = [
        (CLEAN.replace(" 6", " 6x"), "line 8: `6x` is not a number"),
        (CLEAN.replace(" 6", ""), "line 8: the file ends after 5 of the 6"),
        (format!("{CLEAN}7\n"), "line 9: there are more values"),
        (CLEAN.replace("cellsize 10", "cellsize 0"), "line 5: the cell size is 0"),
        (CLEAN.replace("cellsize", "celsize"), "Did you mean `cellsize`?"),
        (CLEAN.replace("ncols 3", "ncols -3"), "line 1: ncols is -3"),
        (CLEAN.replace("ncols 3", "ncols 4000000000"), "32000000 cells"),
        (CLEAN.replace(" 6", " inf"), "line 8: inf is not an elevation"),
        (String::new(), "has no ncols"),
        ("x,y,z\n0,0,#REF!\n10,0,2\n".into(), "line 2 is not an x"),
        ("x;y;z\n1.105;5;1,5\n1.115;5;2\n".into(), "line 2: `1.105` may be thousands"),
        ("x,y,z\n#N/A,0,1\n10,0,2\n".into(), "line 2 is not an x"),
        ("z,x,y\n5,0,0\n5,0,1\n5,0,nan\n".into(), "line 4 is not an x"),
        ("0 0 1\n-1e308 0 2\n1e308 0 3\n".into(), "do not lie on a regular grid"),
        ("0 0 1\n10 0 2\n23 0 3\n".into(), "do not lie on a regular grid"),
    ];
    for (text, expected) in faults {
        let error = read("a.asc", text).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

/// Reads a TIFF that has no place in its tags, with a world file of this name beside it.
fn with_world_file(name: &str, text: impl AsRef<[u8]>) -> Result<Elevation, String> {
    let (folder, mut bytes) = (tempfile::tempdir().unwrap(), Cursor::new(Vec::new()));
    TiffEncoder::new(&mut bytes).unwrap().write_image::<Gray32Float>(3, 2, &[1.5, 2.0, 3.0, 4.0, 5.0, 6.0]).unwrap();
    std::fs::write(folder.path().join("a.tif"), bytes.into_inner()).unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    Elevation::read(&folder.path().join("a.tif"), Scale::default()).map_err(|error| error.0)
}

#[test]
fn a_plain_tiff_takes_its_cells_and_its_place_from_its_world_file() {
    let upright = "10.0\r\n0\r\n0\r\n-10,0\r\n105\r\n215\r\n";
    for name in ["a.tfw", "a.TFW", "a.Tifw", "a.wld"] {
        let elevation = with_world_file(name, upright).unwrap();
        assert_eq!((elevation.cell_m, elevation.placement.corner), (Some([10.0; 2]), [100.0, 200.0]), "{name}");
    }
    let unplaced = with_world_file("b.tfw", upright).unwrap();
    assert_eq!((unplaced.cell_m, unplaced.corners()[0]), (None, [0.0; 2]));
    assert!(unplaced.notes.join(" ").contains("does not say where it lies"));
    let in_degrees = with_world_file("a.tfw", "0.001 0 0 -0.001 10 45").unwrap();
    assert!((in_degrees.cell_m.unwrap()[1] - 111.0).abs() < 1.0);
}

#[test]
fn a_world_file_that_is_turned_sheared_or_unreadable_is_said_to_be() {
    let notes = |text: &str| with_world_file("a.tfw", text).unwrap().notes.join(" ");
    assert!(notes("8 6 6 -8 105 215").contains("turned by 36.9°"));
    assert!(with_world_file("a.tfw", "10 0 5 -10 105 215").unwrap_err().contains("sheared"));
    for text in ["", "10 0 0 -10 105", "0 0 0 0 105 215", "10 0 0 -10 nan 215"] {
        assert!(notes(text).contains("is left out"), "{text}");
    }
}

#[test]
fn degrees_become_meters_and_slopes_stay_true() {
    // One arc second at 60° north is 30.887 m by half that. The ground rises 3 m a column.
    let text = format!(
        "ncols 9\nnrows 2\nxllcorner 10\nyllcorner 60\ncellsize {}\n{}",
        1.0 / 3600.0,
        "0 3 6 9 12 15 18 21 24\n".repeat(2)
    );
    let ground = read("a.asc", text).unwrap().for_world(None).unwrap();
    assert!((ground.cell_m - 30.887).abs() < 1e-3 && ground.notes[0].contains("degrees"));
    assert!((ground.heights_m.gradient((1, 0), ground.cell_m)[0] - 3.0 / 15.4437).abs() < 1e-4);
    let flume = read("a.asc", "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 0.001\n0 1\n").unwrap();
    assert_eq!(flume.cell_m, Some([0.001; 2]));
}

#[test]
fn an_srtm_tile_keeps_north_up_and_has_its_voids_filled_and_counted() {
    let height = |index: usize| if index == 600 * 1201 + 600 { i16::MIN } else { 1200 - (index / 1201) as i16 };
    let bytes: Vec<u8> = (0..1201 * 1201).map(height).flat_map(i16::to_be_bytes).collect();
    let tile = read("tile.zip", zipped("S01W070.hgt", &bytes)).unwrap();
    assert_eq!((tile.heights[(0, 0)], tile.heights[(0, 1200)], tile.missing_cells()), (1200.0, 0.0, 1));
    let ground = tile.for_world(Some(Window { column: 598, row: 598, columns: 5, rows: 5 })).unwrap();
    assert!(
        (ground.heights_m[(2, 2)] - 600.0).abs() < 1e-9 && ground.notes.iter().any(|note| note.contains("Filled 1 "))
    );
    assert!(tile.for_world(Some(Window { column: 1200, row: 0, columns: 5, rows: 5 })).is_err());
    assert!(read("S01W070.hgt", &bytes[2..]).unwrap_err().contains("2884800"));
}

#[test]
fn a_png_makes_a_world_only_with_the_users_scale() {
    assert!(read("a.png", png()).unwrap().for_world(None).unwrap_err().0.contains("--range"));
    let scaled =
        Elevation::from_bytes("a.png", png(), Scale { cell_m: Some(10.0), range_m: Some([1.5, 6.0]) }).unwrap();
    assert!(
        scaled
            .heights
            .values()
            .iter()
            .zip([1.5, 2.0, 3.0, 4.0, 5.0, 6.0])
            .all(|(found, height)| (found - height).abs() < 4.5 / 65535.0)
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_garbled_file_is_refused_or_gives_finite_ground(kind in 0..4_usize, changes in prop::collection::vec((0..1000_usize, any::<u8>()), 1..4), keep in 1..600_usize) {
        static FILES: std::sync::LazyLock<[Vec<u8>; 4]> = std::sync::LazyLock::new(|| [CLEAN.into(), geotiff(), png(), zipped("a.asc", CLEAN.as_bytes())]);
        let mut bytes = FILES[kind].clone();
        bytes.truncate(keep);
        let length = bytes.len();
        changes.into_iter().for_each(|(place, byte)| bytes[place % length] = byte);
        if let Ok(ground) = read("a", bytes).and_then(|elevation| elevation.for_world(None).map_err(|error| error.0)) {
            prop_assert!(ground.cell_m > 0.0 && ground.heights_m.values().iter().all(|height| height.is_finite()));
        }
    }
}

/// `CLEAN` as GDAL packs it, in UTM.
const PACKED: [&[u8]; 4] = [
    include_bytes!("samples/lerc.tif"),
    include_bytes!("samples/packbits.tif"),
    include_bytes!("samples/tiles.tif"),
    include_bytes!("samples/zstd.tif"),
];
/// Orange, with a pixel for each cell of `CLEAN`.
const PHOTOS: [&[u8]; 4] = [
    include_bytes!("samples/photo.png"),
    include_bytes!("samples/photo.jpg"),
    include_bytes!("samples/photo.tif"),
    include_bytes!("samples/photo-planes.tif"),
];

fn drape(bytes: &[u8]) -> Result<Aerial, String> {
    let (file, under) = (tempfile::NamedTempFile::new().unwrap(), read("a.asc", CLEAN).unwrap());
    std::fs::write(file.path(), bytes).unwrap();
    Aerial::read(file.path(), &under, under.whole()).map_err(|error| error.0)
}

fn changed(clean: &[u8], changes: &[(usize, u8)]) -> Vec<u8> {
    let mut bytes = clean.to_vec();
    changes.iter().for_each(|&(place, byte)| bytes[place % clean.len()] = byte);
    bytes
}

#[test]
fn every_packing_of_a_geotiff_gives_the_same_heights() {
    for bytes in PACKED {
        assert_eq!(values(&read("a.tif", bytes).unwrap()), values(&read("a.asc", CLEAN).unwrap()));
    }
}

/// A TIFF of 3 by 2 bytes. Its one ZSTD frame names a window of 1 GB, and holds runs of sevens of these lengths.
fn zstd_of_runs(runs: &[u32]) -> Vec<u8> {
    let mut frame = vec![0x28, 0xB5, 0x2F, 0xFD, 0, 20 << 3];
    for (place, length) in runs.iter().enumerate() {
        let header = (length << 3) | 2 | u32::from(place + 1 == runs.len());
        frame.extend_from_slice(&header.to_le_bytes()[..3]);
        frame.push(7);
    }
    // Width, height, bits, compression, kind of gray, and the strip's start, rows and length.
    let tags: [(u16, u32); 8] =
        [(256, 3), (257, 2), (258, 8), (259, 50000), (262, 1), (273, 110), (278, 2), (279, frame.len() as u32)];
    let mut bytes = vec![b'I', b'I', 42, 0, 8, 0, 0, 0, 8, 0];
    for (tag, value) in tags {
        bytes.extend(tag.to_le_bytes().into_iter().chain([3, 0, 1, 0, 0, 0]).chain(value.to_le_bytes()));
    }
    [bytes, vec![0; 4], frame].concat()
}

#[test]
fn a_zstd_frame_is_bounded_by_its_strip_and_not_by_the_window_that_it_names() {
    assert_eq!(values(&read("a.tif", zstd_of_runs(&[6])).unwrap()), [Some(7.0); 6]);
    let error = read("a.tif", zstd_of_runs(&[100_000; 1000])).unwrap_err();
    assert!(error.contains("more than its strip or tile can hold"), "{error}");
}

#[test]
fn a_picture_has_its_colors_however_it_is_stored() {
    for bytes in PHOTOS {
        let aerial = drape(bytes).unwrap();
        let (size, pixels) = aerial.rgb().unwrap();
        let is_orange = pixels.iter().zip([200_u8, 100, 20].repeat(6)).all(|(found, own)| found.abs_diff(own) < 6);
        assert!(size == (3, 2) && is_orange, "{pixels:?}");
    }
}

#[test]
fn a_picture_of_the_wrong_size_is_refused_by_its_header_alone() {
    for (width, height, cause) in [(30_000, 20_000, "the number of pixels"), (9000, 9000, "the same extent")] {
        let mut bytes = Vec::new();
        let mut writer = png::Encoder::new(&mut bytes, width, height).write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &[0x78, 0x01]).unwrap();
        drop(writer);
        let error = drape(&bytes).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn too_many_points_and_too_large_a_prj_are_refused() {
    assert!(read("a.xyz", "0 0 0\n".repeat(32_000_001)).unwrap_err().contains("more points than the limit"));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.asc"), CLEAN).unwrap();
    std::fs::write(folder.path().join("a.prj"), " ".repeat((1 << 20) + 1)).unwrap();
    assert!(Elevation::read(&folder.path().join("a.asc"), Scale::default()).unwrap_err().0.contains("limit of 1 MB"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_garbled_geotiff_of_any_packing_is_refused_or_gives_finite_ground(kind in 0..4_usize, changes in prop::collection::vec((0..10_000_usize, any::<u8>()), 1..4)) {
        if let Ok(ground) = read("a.tif", changed(PACKED[kind], &changes)).and_then(|elevation| elevation.for_world(None).map_err(|error| error.0)) {
            prop_assert!(ground.cell_m > 0.0 && ground.heights_m.values().iter().all(|height| height.is_finite()));
        }
    }

    #[test]
    fn a_garbled_world_file_is_refused_or_gives_finite_ground_and_corners(kind in 0..3_usize, changes in prop::collection::vec((0..100_usize, prop::sample::select(b"0159eE-+.,; \n\0\xff")), 1..5)) {
        let clean = ["10.0 0.0 0.0 -10.0 105.0 215.0", "8.000 6.000 6.000 -8.000 500105.0 4000215.0", "0.001 0 0 -0.001 10.00 45.00"][kind];
        if let Ok(elevation) = with_world_file("a.tfw", changed(clean.as_bytes(), &changes)) {
            prop_assert!(elevation.corners().as_flattened().iter().all(|number| number.is_finite()));
            if let Ok(ground) = elevation.for_world(None) {
                prop_assert!(ground.cell_m > 0.0 && ground.heights_m.values().iter().all(|height| height.is_finite()));
            }
        }
    }

    #[test]
    fn a_garbled_picture_is_refused_or_is_whole(kind in 0..4_usize, changes in prop::collection::vec((0..10_000_usize, any::<u8>()), 1..4)) {
        if let Ok(aerial) = drape(&changed(PHOTOS[kind], &changes)) {
            prop_assert!(aerial.rgb().is_some());
        }
    }
}
