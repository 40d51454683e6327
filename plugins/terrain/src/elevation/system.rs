//! A file's coordinate system: what its units are on the ground, and how to hand it on.

use loadpath_mechanics::{Portable, planet::Planet};
use serde::{Deserialize, Serialize};

use super::{projection, wkt::Node};

/// Keys and values from the GeoTIFF standard.
const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
pub(super) const GEOGRAPHIC_CODE: u16 = 2048;
const PROJECTED_CODE: u16 = 3072;
const PROJECTED_CITATION: u16 = 3073;
pub(super) const TRANSFORM: u16 = 3075;
const LINEAR_UNITS: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const STANDARD_PARALLEL: u16 = 3078;
const FALSE_NORTHING: u16 = 3083;
const SCALE_AT_ORIGIN: u16 = 3092;
const VERTICAL_CODE: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;
const IN_DOUBLES: u16 = 34736;
const IN_TEXT: u16 = 34737;
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const PIXEL_IS_AREA: u16 = 1;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;
const ESRI_MARK: &str = "ESRI PE String = ";
const EQUATOR_RADIUS_M: f64 = 6_378_137.0;

/// Units of length: EPSG's code, meters, and the names that files and people use.
const UNITS: [(u16, f64, &[&str]); 8] = [
    (9001, 1.0, &["m", "meter", "meters", "metre", "metres"]),
    (9002, 0.3048, &["ft", "foot", "feet", "internationalfoot"]),
    (9003, 1200.0 / 3937.0, &["usft", "ftus", "footus", "ussurveyfoot", "ussurveyfeet"]),
    (9036, 1000.0, &["km", "kilometer", "kilometers", "kilometre", "kilometres"]),
    (9096, 0.9144, &["yd", "yard", "yards"]),
    (1025, 0.001, &["mm", "millimeter", "millimeters", "millimetre", "millimetres"]),
    (1033, 0.01, &["cm", "centimeter", "centimeters", "centimetre", "centimetres"]),
    (0, 0.1, &["dm", "decimeter", "decimeters", "decimetre", "decimetres"]),
];

/// The meters in a unit of length, such as `ft` or `US survey foot`.
pub fn unit_m(name: &str) -> Option<f64> {
    let name = name.to_lowercase().replace([' ', '_', '-'], "");
    UNITS.iter().find(|unit| unit.2.contains(&name.as_str())).map(|unit| unit.1)
}

/// A GeoTIFF's three tags of keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Keys {
    pub entries: Vec<[u16; 4]>,
    pub doubles: Vec<f64>,
    pub text: String,
}

impl Keys {
    pub fn value(&self, key: u16, place: u16) -> Option<u16> {
        self.entries.iter().find(|entry| entry[..2] == [key, place]).map(|entry| entry[3])
    }

    pub fn double(&self, key: u16) -> Option<f64> {
        self.doubles.get(usize::from(self.value(key, IN_DOUBLES)?)).copied()
    }

    fn unit_m(&self, key: u16) -> Option<f64> {
        let code = self.value(key, 0).filter(|&code| code != 0)?;
        UNITS.iter().find(|unit| unit.0 == code).map(|unit| unit.1)
    }

    pub fn is_pixel_a_point(&self) -> bool {
        self.value(RASTER_TYPE, 0) == Some(PIXEL_IS_POINT)
    }
}

/// A projection that is true along a parallel, and far from true elsewhere.
#[derive(Clone, Copy, Debug)]
struct Cylinder {
    is_mercator: bool,
    equator_scale: f64,
    false_northing: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct System {
    keys: Option<Keys>,
    definition: Option<Node>,
    pub is_geographic: bool,
    /// In meters, or in degrees if it is geographic.
    pub unit: f64,
    pub height_unit_m: Option<f64>,
    cylinder: Option<Cylinder>,
}

impl System {
    pub fn degrees() -> Self {
        Self { is_geographic: true, unit: 1.0, ..Self::default() }
    }

    pub fn projected(unit_m: f64) -> Self {
        Self { unit: unit_m, ..Self::default() }
    }

    pub fn of_epsg(code: u16) -> Option<Self> {
        Self::of_definition(&Node::of_epsg(code)?)
    }

    fn of_definition(whole: &Node) -> Option<Self> {
        let node = whole.horizontal()?;
        let (method, is_geographic) = (node.method(), node.is_geographic());
        let has = |words: &[&str]| words.iter().any(|word| method.contains(word));
        let is_mercator = has(&["mercator"]) && !has(&["transverse", "oblique"]);
        let cylinder = (is_mercator || has(&["equirect", "equidistant cyl", "plate carr"])).then(|| Cylinder {
            is_mercator,
            equator_scale: node.parameter(&["scale"]).unwrap_or(1.0)
                * node.parameter(&["standard parallel"]).unwrap_or(0.0).to_radians().cosine(),
            false_northing: node.parameter(&["false northing"]).unwrap_or(0.0),
        });
        let degrees = |radians: f64| (radians.to_degrees() * 1e9).round() / 1e9;
        let unit = if is_geographic { node.unit().map_or(1.0, degrees) } else { node.unit()? };
        let height_unit_m = whole.height_unit_m();
        Some(Self { keys: None, definition: Some(node.clone()), is_geographic, unit, height_unit_m, cylinder })
    }

    /// Well-known text, or the lines of words that ArcInfo wrote before that.
    pub fn of_prj(text: &str) -> Option<Self> {
        if let Some(system) = Node::parse(text).and_then(|whole| Self::of_definition(&whole)) {
            return Some(system);
        }
        let text = text.to_lowercase();
        let value = |key: &str| text.lines().find_map(|line| Some(line.trim().strip_prefix(key)?.trim()));
        let height_unit_m = value("zunits").and_then(unit_m);
        Some(match value("projection")? {
            "geographic" => Self { height_unit_m, ..Self::degrees() },
            _ => Self { height_unit_m, ..Self::projected(unit_m(value("units")?)?) },
        })
    }

    pub fn of_keys(keys: Keys) -> Option<Self> {
        let model = keys.value(MODEL_TYPE, 0);
        let code = keys.value(if model == Some(GEOGRAPHIC) { GEOGRAPHIC_CODE } else { PROJECTED_CODE }, 0);
        let esri = keys.text.split('|').find_map(|citation| Self::of_prj(citation.strip_prefix(ESRI_MARK)?));
        let named = code.and_then(Self::of_epsg).or(esri);
        let stated_m = keys.unit_m(LINEAR_UNITS).or(keys.double(LINEAR_UNIT_SIZE));
        // The standard's numbers for the two cylindrical projections.
        let cylinder = keys.value(TRANSFORM, 0).filter(|method| [7, 17].contains(method)).map(|method| Cylinder {
            is_mercator: method == 7,
            equator_scale: keys.double(SCALE_AT_ORIGIN).unwrap_or(1.0)
                * keys.double(STANDARD_PARALLEL).unwrap_or(0.0).to_radians().cosine(),
            false_northing: keys.double(FALSE_NORTHING).unwrap_or(0.0),
        });
        let mut system = match named {
            Some(system) => system,
            None if model == Some(GEOGRAPHIC) => Self::degrees(),
            None if keys.entries.is_empty() => return None,
            None => Self { cylinder, ..Self::projected(1.0) },
        };
        system.unit = stated_m.filter(|_| !system.is_geographic).unwrap_or(system.unit);
        let vertical_m = || Node::of_epsg(keys.value(VERTICAL_CODE, 0)?)?.height_unit_m();
        system.height_unit_m = keys.unit_m(VERTICAL_UNITS).or_else(vertical_m).or(system.height_unit_m);
        Some(Self { keys: Some(keys), ..system })
    }

    /// The meters of ground in a unit eastward and northward, at this y.
    pub fn ground_m(&self, y: f64) -> [f64; 2] {
        if self.is_geographic {
            return Planet::degree_m(y * self.unit).map(|degree_m| degree_m * self.unit);
        }
        self.cylinder.map_or([self.unit; 2], |Cylinder { is_mercator, equator_scale, false_northing }| {
            let north = (y - false_northing) * self.unit / EQUATOR_RADIUS_M;
            let per = self.unit / equator_scale;
            if is_mercator {
                [per / (north / equator_scale).hyperbolic_cosine(); 2]
            } else {
                [per * north.cosine(), self.unit]
            }
        })
    }

    pub fn prj(&self) -> Option<String> {
        let by_parameters = || projection::of_keys(self.keys.as_ref()?, self.unit);
        self.definition.as_ref().map_or_else(by_parameters, Node::first_version)
    }

    /// The keys of a grid of areas whose values are no heights of this system.
    pub fn keys(&self) -> Keys {
        let mut keys = self.keys.clone().unwrap_or_default();
        if self.keys.is_none() {
            let (model, key) =
                if self.is_geographic { (GEOGRAPHIC, GEOGRAPHIC_CODE) } else { (PROJECTED, PROJECTED_CODE) };
            if let Some(code) = self.definition.as_ref().and_then(Node::epsg) {
                keys.entries = vec![[MODEL_TYPE, 0, 1, model], [key, 0, 1, code]];
            } else if let Some(text) = self.prj().filter(|text| text.len() < 60_000) {
                keys.text = format!("{ESRI_MARK}{}|", text.replace(|c: char| !c.is_ascii() || c == '|', "_"));
                let citation = [PROJECTED_CITATION, IN_TEXT, keys.text.len() as u16, 0];
                keys.entries = vec![[MODEL_TYPE, 0, 1, USER_DEFINED], citation];
            } else if self.is_geographic {
                keys.entries = vec![[MODEL_TYPE, 0, 1, model]];
            }
        }
        keys.entries.retain(|entry| entry[0] != RASTER_TYPE && entry[0] < VERTICAL_CODE);
        keys.entries.push([RASTER_TYPE, 0, 1, PIXEL_IS_AREA]);
        keys.entries.sort_unstable();
        keys
    }
}
