//! Finding the parts that are about to break in their own middle.
//!
//! Only a connection can break. So a part whose middle is nearly overloaded is cut in two there and welded
//! together again, and from then on the frame checks that weld like any other.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::{Contact, Contacts, Load, Loads, Mobility, Pose, Shape, Solid, Solids};
use loadpath_core::{Id, LookupMut, Material, Materials, TICK_S, Tick};
use loadpath_mechanics::{
    Portable,
    section::{Mode, Strengths},
};
use loadpath_terrain::Terrain;

use super::{
    budget::Spending,
    midplane::{self, Action},
    splitting::{middle_section, split},
};
use crate::{
    Connection, Part, Structure, StructureQuery,
    analysis::networks::{Networks, has_just_weathered},
    building::pieces::LONGEST_PIECE_M,
};

/// A part is halved at this utilization. It is below 1 because the worst section may lie off the middle.
const HALVING_UTILIZATION: f64 = 0.75;
/// The shortest side that is halved in a whole part, and in one that has cracked or broken before. They are game rules.
const SHORTEST_M: [f32; 2] = [0.05, 0.5];
/// A piece that is squatter than this stays whole, so that rubble does not grind itself to dust. It is a game rule.
const LEAST_SLENDERNESS: f32 = 1.5;
/// A joined block that is squatter than this breaks at its welds first, unless it is struck.
const SQUAT_SLENDERNESS: f32 = 2.5;
/// One contact is taken to be at least this share of all that press on a part.
const LEAST_CONTACT_SHARE: f64 = 1.0 / 16.0;
/// A part lies on a bed if this share of its underside touches the ground.
const BEDDED_SHARE: f32 = 0.75;
/// A part that something touches is halved once it bows by this much, since it collides as if it were straight.
const MOST_BOW_M: f32 = 0.02;
/// Stone is about this many times stronger under a blow than under a steady load.
const DYNAMIC_STRENGTH_FACTOR: f64 = 2.0;

/// The welds that split in this tick whatever the frame says, each with its utilization.
#[derive(Resource, Default)]
pub(crate) struct Shattered(Vec<(Id, f64)>);

/// Where a part is to be halved.
struct Crack {
    axis: usize,
    /// How many times its strength a blow was, if it splits at once.
    shattering: Option<f64>,
}

/// Everything that acts on one part from outside its structure.
#[derive(Default)]
struct Burden<'a> {
    contacts: Vec<&'a Contact>,
    loads: Vec<&'a Load>,
    has_spring: bool,
}

#[derive(SystemParam)]
pub(crate) struct Surroundings<'w, 's> {
    structure: StructureQuery<'w, 's>,
    contacts: Res<'w, Contacts>,
    loads: Res<'w, Loads>,
    terrain: Res<'w, Terrain>,
    materials: Res<'w, Materials>,
    spending: Res<'w, Spending>,
}

/// Looks at the parts that are pressed hard in every tick, and at every slender one now and then.
pub(crate) fn halve_overloaded(
    surroundings: Surroundings,
    tick: Res<Tick>,
    mut shattered: ResMut<Shattered>,
    mut commands: Commands,
) {
    shattered.0.clear();
    let burdens = surroundings.burdens(has_just_weathered(&tick));
    for (part, burden) in burdens {
        let Some(Crack { axis, shattering }) = surroundings.crack_in(part, burden) else { continue };
        commands.queue(move |world: &mut World| {
            let weld = split(world, part, axis);
            world.resource_mut::<Shattered>().0.extend(weld.zip(shattering));
        });
    }
}

/// Fails the welds of the blocks that a blow has split.
pub(crate) fn shatter(
    shattered: Res<Shattered>,
    mut networks: ResMut<Networks>,
    mut connections: LookupMut<Connection>,
) {
    for &(id, ratio) in &shattered.0 {
        let Some(mut weld) = connections.find_mut(id) else { continue };
        let owner = networks.owners.get(&weld.part).map(|&(owner, _)| owner);
        let Some(network) = owner.and_then(|owner| networks.found.get_mut(&owner)) else { continue };
        weld.utilization.compressive = weld.utilization.compressive.max(ratio);
        weld.peak_utilization = weld.peak_utilization.max(ratio);
        network.check.failures.push((id, Mode::Compression));
        network.check.breaking_utilization = network.check.breaking_utilization.max(ratio);
    }
}

/// The stress in a plane wave, for each m/s: ρc = √(Eρ).
fn impedance_pa_s_m(material: &Material) -> f64 {
    (material.youngs_pa * material.density_kg_m3).sqrt()
}

impl Surroundings<'_, '_> {
    /// The axes across which a part may be halved.
    fn axes(&self, part: &Part, &Solid { shape, trimmed_m, .. }: &Solid) -> impl Iterator<Item = usize> + use<> {
        let (size, is_piece) = (shape.size(), part.broken || part.cracked_from.is_some());
        let shortest_m =
            if is_piece { SHORTEST_M[1].max(LEAST_SLENDERNESS * size.min_element()) } else { SHORTEST_M[0] };
        let axes = match shape {
            _ if part.broken && !self.spending.has_room_for_cracks() => 0..0,
            // A half would lie mostly within the beam that this one broke from.
            _ if trimmed_m[0].max(trimmed_m[1]) > 0.25 * size.x => 0..0,
            // The frame already checks a joined beam this often.
            _ if part.beam && !part.links.is_empty() && size.x <= LONGEST_PIECE_M * 1.001 => 0..0,
            _ if part.beam => 0..1,
            Shape::Box { .. } => 0..3,
            _ => 1..2,
        };
        axes.filter(move |&axis| size[axis] >= shortest_m)
    }

    fn strengths(&self, solid: &Solid) -> Option<Strengths> {
        let material = &self.materials[solid.material];
        Some(
            material.structural?.strengths.scaled(material.strength_left(solid.exposure.moisture, solid.exposure.burn)),
        )
    }

    /// Whether a contact is near to what would snap its part over a span, or split it.
    fn is_hard(&self, contact: &Contact) -> Option<bool> {
        let (part, solid) = (self.structure.part(contact.solid)?, self.structure.solid(contact.solid)?);
        self.axes(part, solid).next()?;
        let (size, strengths) = (solid.shape.size().as_dvec3(), self.strengths(solid)?);
        let (thickness_m, span_m) = (size.min_element(), size.max_element());
        // FL/4 = σbt²/6.
        let snapping_n = strengths.tensile_pa * size.element_product() * thickness_m / (1.5 * span_m * span_m);
        let least_n = snapping_n.min(strengths.shear_pa * size.element_product() / span_m);
        Some(f64::from(contact.force_n.length()) > LEAST_CONTACT_SHARE * least_n)
    }

    /// The axis along which a long part of a frame has bowed too far to collide as a straight one.
    fn bowed_axis(&self, id: Id) -> Option<usize> {
        let (axis, _) = self.structure.flex(id).filter(|flex| flex.bows_by(MOST_BOW_M))?.spine();
        self.axes(self.structure.part(id)?, self.structure.solid(id)?).find(|&allowed| allowed == axis)
    }

    /// The parts worth a closer look, with what acts on each.
    fn burdens(&self, with_slender: bool) -> BTreeMap<Id, Burden<'_>> {
        let is_stirring = |body: Id| self.structure.body(body).is_some_and(|body| body.acceleration != Vec3::ZERO);
        let mut parts = BTreeSet::new();
        for contact in self.contacts.iter().filter(|contact| self.is_hard(contact) == Some(true)) {
            if with_slender || is_stirring(contact.body) || contact.by.is_some_and(is_stirring) {
                parts.insert(contact.solid);
            }
        }
        if with_slender {
            parts.extend(
                self.contacts.iter().map(|contact| contact.solid).filter(|&part| self.bowed_axis(part).is_some()),
            );
            let is_slender = |&(id, part): &(Id, &Part)| {
                self.structure.solid(id).is_some_and(|solid| {
                    let size = solid.shape.size();
                    self.axes(part, solid).any(|axis| size[axis] > SQUAT_SLENDERNESS * size.min_element())
                })
            };
            parts.extend(self.structure.parts.unordered().filter(is_slender).map(|(id, _)| id));
        }
        let mut burdens: BTreeMap<Id, Burden> = parts.into_iter().map(|part| (part, default())).collect();
        if !burdens.is_empty() {
            for contact in self.contacts.iter() {
                burdens.entry(contact.solid).and_modify(|burden| burden.contacts.push(contact));
            }
            for load in &self.loads.forces {
                burdens.entry(load.on).and_modify(|burden| burden.loads.push(load));
            }
            for tied in self.structure.springs.unordered().flat_map(|(_, spring)| spring.ends).filter_map(|end| end.0) {
                burdens.entry(tied).and_modify(|burden| burden.has_spring = true);
            }
        }
        burdens
    }

    fn actions(&self, id: Id, shape: Shape, pose: Pose, burden: &mut Burden) -> Vec<Action> {
        let links = self.structure.links_of(id).filter_map(|(_, link)| Action::of_link(&self.structure, link, id));
        let loads = burden.loads.iter().map(|load| Action::of_load(load, pose, burden.has_spring));
        let mut actions: Vec<Action> = links.chain(loads).collect();
        burden.contacts.sort_by_key(|contact| contact.against);
        let (on_ground, on_solids) =
            burden.contacts.split_at(burden.contacts.partition_point(|contact| contact.against.is_none()));
        actions.extend(on_solids.chunk_by(|a, b| a.against == b.against).map(|patch| Action::of_patch(patch, pose)));
        if !on_ground.is_empty() && self.terrain.bed(shape, pose).is_none_or(|bed| bed.share() < BEDDED_SHARE) {
            actions.extend(on_ground.chunks(1).map(|point| Action::of_patch(point, pose)));
        }
        actions
    }

    fn crack_in(&self, id: Id, mut burden: Burden) -> Option<Crack> {
        let (part, (solid, pose)) = (self.structure.part(id)?, self.structure.placed(id)?);
        let (strengths, actions) = (self.strengths(solid)?, self.actions(id, solid.shape, pose, &mut burden));
        if let Some(axis) = self.bowed_axis(id).filter(|_| !burden.contacts.is_empty()) {
            return Some(Crack { axis, shattering: None });
        }
        // Steel in a frame yields along its whole length, and has no need of a weld to do it at.
        if solid.bent.is_some() && self.materials[solid.material].rupture_strain() > 0.0 {
            return None;
        }
        let utilization = |axis: usize| {
            let (frame, section) = middle_section(solid, axis);
            let forces = midplane::in_section(midplane::across(solid.shape, axis, &actions), frame);
            section.stresses(&forces).utilization(&strengths)
        };
        // A weld across the load would carry it even when crushed. Stone splits along it.
        if part.links.is_empty() && self.materials[solid.material].is_stony() {
            let hardest = burden.contacts.iter().max_by(|a, b| a.force_n.length().total_cmp(&b.force_n.length()));
            let pressed =
                hardest.map(|contact| (contact, (pose.rotation.inverse() * contact.force_n).abs().max_position()));
            if let Some((contact, pressed)) = pressed {
                let (frame, section) = middle_section(solid, pressed);
                let squeeze_n = -midplane::in_section(midplane::across(solid.shape, pressed, &actions), frame).axial_n;
                let wave_pa = self.wave_stress_pa(solid, contact).unwrap_or(0.0) / DYNAMIC_STRENGTH_FACTOR;
                let ratio = wave_pa.max(squeeze_n / section.area_m2()) / strengths.compressive_pa;
                let size = solid.shape.size();
                let across = self.axes(part, solid).filter(|&axis| axis != pressed);
                if let Some(axis) = across.max_by(|&a, &b| size[a].total_cmp(&size[b])).filter(|_| ratio > 1.0) {
                    return Some(Crack { axis, shattering: Some(ratio) });
                }
            }
        }
        // Where one of its connections is loaded harder, that will break first.
        let at_links = self.structure.links_of(id).map(|(_, link)| link.utilization.governing().0);
        let least = at_links.fold(HALVING_UTILIZATION, f64::max);
        let ratios = self.axes(part, solid).map(|axis| (utilization(axis).governing().0, axis));
        let (_, axis) = ratios.filter(|&(ratio, _)| ratio > least).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Crack { axis, shattering: None })
    }

    /// The stress with which a blow begins: σ = Δv·Z₁Z₂/(Z₁ + Z₂), where Δv is the speed that it took away.
    /// The wave fades as it spreads from a striker that is smaller than the block.
    fn wave_stress_pa(&self, solid: &Solid, contact: &Contact) -> Option<f64> {
        let change_m_s = |body: Id| {
            let body = self.structure.body(body).filter(|body| body.mobility == Mobility::Free);
            body.map_or(0.0, |body| f64::from(body.acceleration.dot(contact.normal)) * TICK_S)
        };
        let (other, spreading) = match contact.against.and_then(|other| self.structure.solid(other)) {
            Some(other) => (other.material, (other.mass_kg / solid.mass_kg).min(1.0).power(2.0 / 3.0)),
            None => (self.terrain.surface(self.terrain.cell_at(contact.at.xz())?), 1.0),
        };
        let [own, other] = [solid.material, other].map(|material| impedance_pa_s_m(&self.materials[material]));
        let closing_m_s = change_m_s(contact.body) - contact.by.map_or(0.0, change_m_s);
        Some(closing_m_s * own * other / (own + other) * f64::from(spreading))
    }
}
