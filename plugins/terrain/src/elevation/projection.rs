//! Well-known text for a projection that a GeoTIFF gives only by its parameters.

use super::{
    system::{GEOGRAPHIC_CODE, Keys, TRANSFORM},
    wkt::Node,
};

const PROJECTION_CODE: u16 = 3074;
const DATUM_CODE: u16 = 2050;
const SEMI_MAJOR_AXIS: u16 = 2057;
const INVERSE_FLATTENING: u16 = 2059;
/// EPSG numbers a datum this far above the geographic system that is named after it.
const DATUM_OFFSET: u16 = 2000;

/// The standard's number for each method, its name, and what it calls the latitude and longitude of its origin.
const METHODS: [(u16, &str, [&str; 2]); 11] = [
    (1, "Transverse_Mercator", AT_ORIGIN),
    (7, "Mercator_1SP", AT_ORIGIN),
    (8, "Lambert_Conformal_Conic_2SP", AT_ORIGIN),
    (9, "Lambert_Conformal_Conic_1SP", AT_ORIGIN),
    (10, "Lambert_Azimuthal_Equal_Area", AT_CENTER),
    (11, "Albers_Conic_Equal_Area", AT_CENTER),
    (12, "Azimuthal_Equidistant", AT_CENTER),
    (15, "Polar_Stereographic", AT_ORIGIN),
    (16, "Oblique_Stereographic", AT_ORIGIN),
    (17, "Equirectangular", AT_ORIGIN),
    (18, "Cassini_Soldner", AT_ORIGIN),
];
const AT_ORIGIN: [&str; 2] = ["latitude_of_origin", "central_meridian"];
const AT_CENTER: [&str; 2] = ["latitude_of_center", "longitude_of_center"];

fn geographic(keys: &Keys) -> Option<String> {
    let of_datum = keys.value(DATUM_CODE, 0).and_then(|code| code.checked_sub(DATUM_OFFSET));
    let named = [keys.value(GEOGRAPHIC_CODE, 0), of_datum].into_iter().flatten().find_map(Node::of_epsg);
    named.and_then(|whole| whole.horizontal()?.first_version()).or_else(|| {
        let (radius_m, flattening) = (keys.double(SEMI_MAJOR_AXIS)?, keys.double(INVERSE_FLATTENING).unwrap_or(0.0));
        let rest = format!(r#"PRIMEM["Greenwich",0],UNIT["degree",{}]"#, 1f64.to_radians());
        Some(format!(r#"GEOGCS["unknown",DATUM["unknown",SPHEROID["unknown",{radius_m},{flattening}]],{rest}]"#))
    })
}

/// The method's name, and its parameters.
fn conversion(keys: &Keys) -> Option<(&'static str, Vec<(&'static str, f64)>)> {
    // The zones of UTM have codes of their own, north and then south of the equator.
    if let Some(code @ (16001..=16060 | 16101..=16160)) = keys.value(PROJECTION_CODE, 0) {
        let values = [6.0 * f64::from(code % 100) - 183.0, 0.9996, 500e3, if code > 16100 { 10e6 } else { 0.0 }];
        let names = [AT_ORIGIN[1], "scale_factor", "false_easting", "false_northing"];
        return Some((METHODS[0].1, names.into_iter().zip(values).collect()));
    }
    let &(number, name, [latitude, longitude]) =
        METHODS.iter().find(|method| Some(method.0) == keys.value(TRANSFORM, 0))?;
    // Writers differ in which of several keys they put a parameter under.
    let places: [(&str, &[u16]); 7] = [
        ("standard_parallel_1", &[3078]),
        ("standard_parallel_2", &[3079]),
        (latitude, &[3081, 3085, 3089]),
        (longitude, &[3080, 3084, 3088, 3095]),
        ("scale_factor", &[3092, 3093]),
        ("false_easting", &[3082, 3086, 3090]),
        ("false_northing", &[3083, 3087, 3091]),
    ];
    let found =
        places.into_iter().filter_map(|(name, under)| Some((name, under.iter().find_map(|&key| keys.double(key))?)));
    Some((if number == 7 && keys.double(3078).is_some() { "Mercator_2SP" } else { name }, found.collect()))
}

pub(super) fn of_keys(keys: &Keys, unit_m: f64) -> Option<String> {
    let (geographic, (method, parameters)) = (geographic(keys)?, conversion(keys)?);
    let parameters: Vec<_> =
        parameters.iter().map(|(name, value)| format!(r#"PARAMETER["{name}",{value}],"#)).collect();
    let unit = if unit_m == 1.0 { "metre" } else { "unknown" };
    Some(format!(
        r#"PROJCS["unknown",{geographic},PROJECTION["{method}"],{}UNIT["{unit}",{unit_m}]]"#,
        parameters.concat()
    ))
}
