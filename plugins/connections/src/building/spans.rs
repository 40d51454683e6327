//! Whole bridges from their two ends: a deck, and the truss, arch or stays that carry it.

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, CableSpec, Solids, SpringEnd};
use loadpath_core::{
    WorldEdit,
    edit::DesignRules,
    input::{self, Invalid, within},
    snap_to_millimeter,
};
use loadpath_mechanics::profile::Profile;
use loadpath_terrain::Terrain;
use serde::{Deserialize, Serialize};

use super::sides::{HEADROOM_M, is_grounded};
use crate::{BeamSpec, Blueprint, Remove};

/// The length of a panel, unless their number is given.
const PANEL_M: f32 = 3.0;
const MOST_PANELS: f64 = 40.0;
/// A deck is this much narrower than its sides are apart, which leaves room for their members.
const CURBS_M: f32 = 0.2;
/// The deck rests on a cross beam of this width at each joint. It is as deep as the deck, so that the road is smooth.
const CROSS_BEAM_M: f32 = 0.6;
/// A deck stands this much proud of the ground at its ends.
const PROUD_M: f32 = 0.003;
/// An end is on top of a solid if the solid is this far below it, and not this far above.
const SKIN_M: f32 = 0.005;
/// A backstay carries all the stays of its mast, so it is this many times as thick.
const BACKSTAY: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Form {
    /// The road alone.
    Deck,
    /// Warren's, of triangles.
    Truss,
    /// A parabola, with hangers or posts.
    Arch,
    /// A mast at each end, with cables to the deck and back to the ground.
    Stays,
}

/// The edit that builds a bridge. Both sides are alike, and cross members join them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Span {
    pub form: Form,
    /// An end that is on the ground, or on top of something, is sunk until the deck is flush with it.
    pub from: Vec3,
    pub to: Vec3,
    pub material: String,
    /// The height of the truss, the arch or the masts. A truss or an arch is under the deck if this is negative.
    #[serde(default = "usual::rise")]
    pub rise: f32,
    /// The side of each member.
    #[serde(default = "usual::size")]
    pub size: f32,
    #[serde(default, skip_serializing_if = "Profile::is_solid")]
    pub section: Profile,
    /// The deck's thickness.
    #[serde(default = "usual::deck")]
    pub deck: f32,
    /// In place of `material`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deck_material: Option<String>,
    /// How far apart the two sides are.
    #[serde(default = "usual::width")]
    pub width: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub panels: Option<u8>,
    /// The diameter of a stay, which is of steel.
    #[serde(default = "usual::cable")]
    pub cable: f32,
}

mod usual {
    pub fn rise() -> f32 {
        2.0
    }

    pub fn size() -> f32 {
        0.15
    }

    pub fn deck() -> f32 {
        0.12
    }

    pub fn width() -> f32 {
        2.4
    }

    pub fn cable() -> f32 {
        0.02
    }
}

/// One side of a bridge, drawn in its middle plane.
#[derive(Default)]
struct Side {
    members: Vec<[Vec3; 2]>,
    /// Joints off the deck, which a cross member joins to their twins.
    tied: Vec<Vec3>,
}

impl Span {
    /// With the usual sizes.
    pub fn new(form: Form, [from, to]: [Vec3; 2], material: &str) -> Self {
        Self {
            form,
            from,
            to,
            material: material.into(),
            rise: usual::rise(),
            size: usual::size(),
            section: default(),
            deck: usual::deck(),
            deck_material: None,
            width: usual::width(),
            panels: None,
            cable: usual::cable(),
        }
    }

    fn check_numbers(&self) -> Result<(), Invalid> {
        input::point("from", self.from).and(input::point("to", self.to))?;
        within("its level length", self.from.xz().distance(self.to.xz()), 1.0..=500.0)
            .map_err(|error| error.in_field("to"))?;
        within("rise", self.rise, if self.form == Form::Stays { 1.0..=100.0 } else { -100.0..=100.0 })?;
        if self.form != Form::Deck {
            within("the size of its rise", self.rise.abs(), 0.3..=100.0).map_err(|error| error.in_field("rise"))?;
        }
        within("size", self.size, 0.01..=5.0).and(within("deck", self.deck, 0.01..=5.0))?;
        within("width", self.width, 0.8..=30.0).and(within("cable", self.cable, 0.002..=1.0))?;
        self.panels.map_or(Ok(()), |panels| within("panels", panels, 1.0..=MOST_PANELS))
    }

    /// The joints of the deck, from end to end.
    fn stations(&self, world: &World) -> Vec<Vec3> {
        let (terrain, built) = (world.resource::<Terrain>(), AsBuilt(world));
        let is_solid = |at: Vec3| built.solid_near(at, 0.0).is_some();
        let [from, to] = [self.from, self.to].map(|end| {
            let flush = terrain.height_at(end.xz()).filter(|ground_m| (end.y - ground_m).abs() < 0.5 * self.deck + 0.1);
            let is_on_top = is_solid(end - Vec3::Y * SKIN_M) && !is_solid(end + Vec3::Y * SKIN_M);
            flush
                .or(is_on_top.then_some(end.y))
                .map_or(end, |ground_m| end.with_y(ground_m - 0.5 * self.deck + PROUD_M))
        });
        // An arch needs a joint at its crown.
        let (step, least) = if self.form == Form::Arch { (2.0, 4.0) } else { (1.0, 2.0) };
        let fitting = ((from.distance(to) / PANEL_M / step).round() * step).clamp(least, MOST_PANELS as f32);
        let panels = self.panels.unwrap_or(fitting as u8);
        (0..=panels).map(|place| snap_to_millimeter(from.lerp(to, f32::from(place) / f32::from(panels)))).collect()
    }

    fn truss(&self, stations: &[Vec3]) -> Side {
        let apexes: Vec<Vec3> =
            stations.windows(2).map(|ends| ends[0].midpoint(ends[1]) + Vec3::Y * self.rise).collect();
        let chords = stations.windows(2).chain(apexes.windows(2)).map(|ends| [ends[0], ends[1]]);
        let web = stations.windows(2).zip(&apexes).flat_map(|(ends, &apex)| [[ends[0], apex], [apex, ends[1]]]);
        let members = chords.chain(web).collect();
        Side { members, tied: if (0.0..HEADROOM_M).contains(&self.rise) { Vec::new() } else { apexes } }
    }

    fn arch(&self, stations: &[Vec3]) -> Side {
        let gap_m = |place: usize| {
            let share = place as f32 / (stations.len() - 1) as f32;
            let curve = 4.0 * share * (1.0 - share);
            // The rib joins the deck itself where a post would be no longer than it is thick.
            Some(self.rise * if self.rise > 0.0 { curve } else { 1.0 - curve })
                .filter(|gap_m| gap_m.abs() > 1.2 * self.size)
        };
        let rib: Vec<Vec3> =
            stations.iter().enumerate().map(|(place, &at)| at + Vec3::Y * gap_m(place).unwrap_or(0.0)).collect();
        let posts = || {
            stations.iter().zip(&rib).filter(|(station, node)| station != node).map(|(&station, &node)| [node, station])
        };
        let has_room = |[node, station]: &[Vec3; 2]| !(0.0..HEADROOM_M).contains(&(node.y - station.y));
        Side {
            members: rib.windows(2).map(|ends| [ends[0], ends[1]]).chain(posts()).collect(),
            tied: posts().filter(has_room).map(|post| post[0]).collect(),
        }
    }

    fn masts(&self, stations: &[Vec3]) -> Side {
        let members =
            Vec::from([stations[0], stations[stations.len() - 1]].map(|foot| [foot, foot + Vec3::Y * self.rise]));
        Side { tied: members.iter().map(|mast| mast[1]).filter(|_| self.rise >= HEADROOM_M).collect(), members }
    }

    fn stays(&self, stations: &[Vec3], shift: Vec3, terrain: &Terrain) -> Vec<CableSpec> {
        let (last, mut cables) = (stations.len() - 1, Vec::new());
        for (own, other) in [(0, last), (last, 0)] {
            let top = stations[own] + shift + Vec3::Y * self.rise;
            let held = (1..last).filter(|place| 2 * place.abs_diff(own) <= last);
            cables.extend(
                held.map(|place| {
                    CableSpec::new(SpringEnd::At(top), SpringEnd::At(stations[place] + shift), self.cable)
                }),
            );
            let behind = top.xz() + (stations[own] - stations[other]).xz().normalize() * self.rise;
            let anchor = terrain.height_at(behind).map(|ground_m| SpringEnd::World(behind.extend(ground_m).xzy()));
            cables.extend(anchor.map(|anchor| CableSpec::new(SpringEnd::At(top), anchor, BACKSTAY * self.cable)));
        }
        cables
    }

    /// What it builds on this ground. Members that would lie wholly in the ground are left out.
    pub fn blueprint(&self, world: &World) -> Result<Blueprint, Invalid> {
        self.check_numbers()?;
        let (stations, terrain) = (self.stations(world), world.resource::<Terrain>());
        let half = snap_to_millimeter(0.5 * self.width * (self.to - self.from).cross(Vec3::Y).normalize());
        let beam = |[from, to]: [Vec3; 2], width: f32, depth: f32, material: &String| BeamSpec {
            from,
            to,
            width,
            depth,
            material: material.clone(),
            anchored: true,
            ..default()
        };
        let of_deck = |ends, width| beam(ends, width, self.deck, self.deck_material.as_ref().unwrap_or(&self.material));
        let member = |ends| BeamSpec { section: self.section, ..beam(ends, self.size, self.size, &self.material) };
        let Side { members, tied } = match self.form {
            Form::Deck => Side::default(),
            Form::Truss => self.truss(&stations),
            Form::Arch => self.arch(&stations),
            Form::Stays => self.masts(&stations),
        };
        let shows = |ends: &[Vec3; 2]| {
            (0..=4u8).any(|step| !is_grounded(terrain, ends[0].lerp(ends[1], f32::from(step) / 4.0)))
        };
        let clears = |ends: &[Vec3; 2]| {
            ends.iter().any(|end| terrain.height_at(end.xz()).is_none_or(|ground_m| end.y + 0.5 * self.deck > ground_m))
        };
        let crossing = |&at: &Vec3| [at - half, at + half];
        let mut beams: Vec<_> =
            stations.iter().map(crossing).filter(clears).map(|ends| of_deck(ends, CROSS_BEAM_M)).collect();
        beams.push(of_deck([stations[0], stations[stations.len() - 1]], self.width - CURBS_M));
        let mut cables = Vec::new();
        for shift in [-half, half] {
            beams.extend(members.iter().map(|ends| ends.map(|end| end + shift)).filter(shows).map(member));
            cables.extend(if self.form == Form::Stays { self.stays(&stations, shift, terrain) } else { Vec::new() });
        }
        beams.extend(tied.iter().filter(|&&at| !is_grounded(terrain, at)).map(crossing).map(member));
        Ok(Blueprint { beams, cables, ..default() })
    }
}

impl WorldEdit for Span {
    type Inverse = Remove;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        self.blueprint(world)?.check(world)
    }

    fn apply(&self, world: &mut World) -> Result<Option<Remove>, Invalid> {
        self.blueprint(world)?.apply(world)
    }

    fn permit_in_design(&self, world: &World, rules: &DesignRules) -> Result<(), Invalid> {
        self.blueprint(world)?.permit_in_design(world, rules)
    }
}
