//! Well-known text for coordinate systems, in ESRI's dialect and both of the OGC's.

use std::fmt;

/// No real definition is nested half as deeply.
const DEEPEST: usize = 24;
const DEGREE_RAD: f64 = std::f64::consts::PI / 180.0;
const PROJECTED: [&str; 3] = ["PROJCS", "PROJCRS", "PROJECTEDCRS"];
const GEOGRAPHIC: [&str; 5] = ["GEOGCS", "GEOGCRS", "GEODCRS", "GEOGRAPHICCRS", "GEODETICCRS"];
const VERTICAL: [&str; 4] = ["VERTCS", "VERT_CS", "VERTCRS", "VERTICALCRS"];
const UNITS: [&str; 3] = ["UNIT", "LENGTHUNIT", "ANGLEUNIT"];

/// A keyword with its items, or else a number or a name in its quotes.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    word: String,
    items: Vec<Node>,
}

fn list(text: &mut &str, depth: usize) -> Option<Vec<Node>> {
    let mut items = Vec::new();
    loop {
        *text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        let end = match text.chars().next() {
            None => return (depth == 0).then_some(items),
            Some(']' | ')') => {
                *text = &text[1..];
                return (depth > 0).then_some(items);
            }
            Some('"') => text[1..].find('"')? + 2,
            Some(_) => text.find(['[', '(', ']', ')', ',']).unwrap_or(text.len()),
        };
        let mut node = Node { word: text[..end].trim().into(), items: Vec::new() };
        *text = text[end..].trim_start();
        if let Some(inner) = text.strip_prefix(['[', '(']) {
            *text = Some(inner).filter(|_| depth < DEEPEST)?;
            node = Node { word: node.word.to_uppercase(), items: list(text, depth + 1)? };
        }
        items.push(node);
    }
}

impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<String> = self.items.iter().map(ToString::to_string).collect();
        if items.is_empty() { out.write_str(&self.word) } else { write!(out, "{}[{}]", self.word, items.join(",")) }
    }
}

impl Node {
    /// A nameless node that holds every definition in the text.
    pub fn parse(mut text: &str) -> Option<Self> {
        Some(Self { word: String::new(), items: list(&mut text, 0)? })
    }

    pub fn of_epsg(code: u16) -> Option<Self> {
        Self::parse(epsg_utils::epsg_to_wkt2(code.into()).ok()?)
    }

    fn is(&self, words: &[&str]) -> bool {
        words.contains(&self.word.as_str())
    }

    fn child(&self, words: &[&str]) -> Option<&Self> {
        self.items.iter().find(|item| item.is(words))
    }

    fn find(&self, words: &[&str]) -> Option<&Self> {
        self.child(words).or_else(|| self.items.iter().find_map(|item| item.find(words)))
    }

    /// In lower case, with spaces for underscores.
    fn name(&self) -> String {
        self.items.first().map(|name| name.word.trim_matches('"').to_lowercase().replace('_', " ")).unwrap_or_default()
    }

    fn number(&self, place: usize) -> Option<f64> {
        self.items.get(place)?.word.trim_matches('"').parse().ok()
    }

    pub fn horizontal(&self) -> Option<&Self> {
        self.find(&PROJECTED).or_else(|| self.find(&GEOGRAPHIC))
    }

    pub fn height_unit_m(&self) -> Option<f64> {
        self.find(&VERTICAL)?.unit()
    }

    pub fn is_geographic(&self) -> bool {
        self.is(&GEOGRAPHIC)
    }

    /// Its unit, in meters or radians.
    pub fn unit(&self) -> Option<f64> {
        self.child(&UNITS).or_else(|| self.child(&["AXIS"])?.child(&UNITS))?.number(1).filter(|&size| size > 0.0)
    }

    pub fn epsg(&self) -> Option<u16> {
        let id = self.child(&["AUTHORITY", "ID"]).filter(|id| id.name() == "epsg")?;
        u16::try_from(id.number(1)? as u64).ok()
    }

    pub fn method(&self) -> String {
        self.find(&["PROJECTION", "METHOD"]).map(Self::name).unwrap_or_default()
    }

    /// Each parameter, with angles in degrees and lengths in the system's own unit.
    fn parameters(&self) -> impl Iterator<Item = (&Self, f64)> {
        let all = self.child(&["CONVERSION"]).unwrap_or(self).items.iter().filter(|item| item.is(&["PARAMETER"]));
        let own_unit = self.unit();
        all.filter_map(move |item| {
            let per = if item.child(&["ANGLEUNIT"]).is_some() { DEGREE_RAD } else { own_unit? };
            let ratio = item.unit().map_or(1.0, |unit| unit / per);
            Some((item, item.number(1)? * if (ratio - 1.0).abs() < 1e-12 { 1.0 } else { ratio }))
        })
    }

    pub fn parameter(&self, names: &[&str]) -> Option<f64> {
        self.parameters().find(|(item, _)| names.iter().any(|name| item.name().contains(name))).map(|found| found.1)
    }

    /// In the first version's words, which are all that GIS programs read in a `.prj`.
    pub fn first_version(&self) -> Option<String> {
        if self.is(&["PROJCS", "GEOGCS"]) {
            return Some(self.to_string());
        }
        let title = |node: &Self| node.items.first().map(ToString::to_string).unwrap_or_default();
        let base = self.child(&["BASEGEOGCRS", "BASEGEODCRS"]).unwrap_or(self);
        let (datum, ellipsoid) = (base.child(&["DATUM", "ENSEMBLE"])?, base.find(&["ELLIPSOID"])?);
        let meridian = base.child(&["PRIMEM"]).map_or(Some(r#""Greenwich",0"#.into()), |meridian| {
            Some(format!(
                "{},{}",
                title(meridian),
                meridian.number(1)? * meridian.unit().unwrap_or(DEGREE_RAD) / DEGREE_RAD
            ))
        })?;
        let code = |node: &Self| node.epsg().map(|code| format!(r#",AUTHORITY["EPSG","{code}"]"#)).unwrap_or_default();
        let geographic = format!(
            r#"GEOGCS[{},DATUM[{},SPHEROID[{},{},{}]{}],PRIMEM[{meridian}],UNIT["degree",{DEGREE_RAD}]{}]"#,
            title(base),
            title(datum).replace(" ensemble", ""),
            title(ellipsoid),
            ellipsoid.number(1)? * ellipsoid.unit().unwrap_or(1.0),
            ellipsoid.number(2)?,
            code(datum),
            code(base),
        );
        if self.is_geographic() {
            return Some(geographic);
        }
        let parameters = self.parameters().map(|(item, value)| format!("PARAMETER[{},{value}],", title(item)));
        let unit = self.child(&UNITS).or_else(|| self.child(&["AXIS"])?.child(&UNITS))?;
        Some(format!(
            "PROJCS[{},{geographic},PROJECTION[{}],{}UNIT[{},{}]{}]",
            title(self),
            title(self.find(&["METHOD"])?),
            parameters.collect::<Vec<_>>().concat(),
            title(unit),
            self.unit()?,
            code(self),
        ))
    }
}
