//! The registry of everything that outlives a tick. Saves, checkpoints and the state hash all come
//! from it, so a plugin that registers its state needs no change anywhere else.
//!
//! Sections are MessagePack with named fields: a field added with `#[serde(default)]`, or a whole
//! new section, still reads from an older save.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use rayon::prelude::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::Xxh3;

use crate::{ById, Id, ids};

/// A section no larger than this needs no [`Room`].
const SMALL_BYTES: usize = 1 << 16;

/// How a section takes part in rewinding and hashing. Every section is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Keep {
    /// What the simulation computes: rewound and hashed.
    Simulated,
    /// A library's own state, needed only to go on bit for bit: rewound, not hashed, and optional.
    Extra,
    /// The world's origin, its edit log and the wall-clock counters: neither rewound nor hashed.
    Always,
    /// Counts that describe a run and never act on it: rewound, and not hashed.
    Counted,
}

/// Some or all of a world's sections, by name.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct State(BTreeMap<String, (Keep, ByteBuf)>);

/// Memory for a capture to come. The system takes longer to hand over fresh pages than a capture takes
/// to fill them, so they are asked for a few at a time.
#[derive(Default)]
pub struct Room(BTreeMap<String, Vec<u8>>);

#[derive(Debug, thiserror::Error)]
#[error("the saved section `{section}` cannot be read: {cause}")]
pub struct StateError {
    section: String,
    cause: String,
}

#[derive(Clone, Copy)]
pub struct Section {
    pub name: &'static str,
    pub keep: Keep,
    pub capture: fn(&World) -> Vec<u8>,
    /// Is handed `None` when the state has no such section.
    pub restore: fn(&mut World, Option<&[u8]>) -> Result<(), String>,
}

/// A [`Section`] as it is registered. It is handed an empty buffer, which may have room already,
/// and is left out of the state if it writes nothing.
#[derive(Clone)]
struct Entry {
    name: &'static str,
    keep: Keep,
    capture: Arc<dyn Fn(&World, Vec<u8>) -> Vec<u8> + Send + Sync>,
    restore: fn(&mut World, Option<&[u8]>) -> Result<(), String>,
}

#[derive(Resource, Default)]
struct Registry {
    sections: Vec<Entry>,
    rebuilds: Vec<fn(&mut World) -> Result<(), String>>,
}

/// How many times the world has been replaced by a load or a rewind. Caches outside the simulation
/// compare it with the count they last saw.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub struct Restores(u64);

pub trait SavedState {
    fn save_section(&mut self, section: Section) -> &mut Self;

    /// Runs after every restore, in order of registration, to rebuild and check what is not saved.
    fn after_restore(&mut self, rebuild: fn(&mut World) -> Result<(), String>) -> &mut Self;

    fn save_resource<T: Resource + Default + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
        keep: Keep,
    ) -> &mut Self;

    /// As [`save_resource`](Self::save_resource), but left out while it has its default value. So a new
    /// plugin changes neither the saves nor the hashes of the worlds that do not use it.
    fn save_resource_if_used<T: Resource + Default + PartialEq + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
        keep: Keep,
    ) -> &mut Self;

    /// Saves `T` on every entity that has an [`Id`].
    fn save_component<T: Component + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self;
}

fn register(app: &mut App, section: Entry) -> &mut App {
    let mut registry = app.init_resource::<Restores>().world_mut().get_resource_or_init::<Registry>();
    assert!(
        registry.sections.iter().all(|other| other.name != section.name),
        "two sections are called {}",
        section.name
    );
    registry.sections.push(section);
    app
}

impl SavedState for App {
    fn save_section(&mut self, Section { name, keep, capture, restore }: Section) -> &mut Self {
        let capture = move |world: &World, mut buffer: Vec<u8>| {
            buffer.extend_from_slice(&capture(world));
            buffer
        };
        register(self, Entry { name, keep, capture: Arc::new(capture), restore })
    }

    fn after_restore(&mut self, rebuild: fn(&mut World) -> Result<(), String>) -> &mut Self {
        self.world_mut().get_resource_or_init::<Registry>().rebuilds.push(rebuild);
        self
    }

    fn save_resource<T: Resource + Default + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
        keep: Keep,
    ) -> &mut Self {
        let section = Entry {
            name,
            keep,
            capture: Arc::new(|world, buffer| encode(world.resource::<T>(), buffer)),
            restore: restore_resource::<T>,
        };
        register(self.init_resource::<T>(), section)
    }

    fn save_resource_if_used<T: Resource + Default + PartialEq + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
        keep: Keep,
    ) -> &mut Self {
        let capture = |world: &World, buffer| match world.resource::<T>() {
            unused if *unused == T::default() => buffer,
            resource => encode(resource, buffer),
        };
        let section = Entry { name, keep, capture: Arc::new(capture), restore: restore_resource::<T> };
        register(self.init_resource::<T>(), section)
    }

    fn save_component<T: Component + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self {
        let section = Entry {
            name,
            keep: Keep::Simulated,
            capture: Arc::new(|world, buffer| encode(&world.all::<T>(), buffer)),
            restore: |world, bytes| {
                let components = decode::<Vec<(Id, T)>>(bytes)?;
                components.into_iter().for_each(|(id, component)| ids::insert(world, id, component));
                Ok(())
            },
        };
        register(self, section)
    }
}

fn restore_resource<T: Resource + Default + DeserializeOwned>(
    world: &mut World,
    bytes: Option<&[u8]>,
) -> Result<(), String> {
    decode::<T>(bytes).map(|resource| world.insert_resource(resource))
}

/// For `skip_serializing_if`, so that a figure which a world never uses leaves its hash as it was.
pub fn is_zero(value: &f64) -> bool {
    *value == 0.0
}

fn encode(value: &impl Serialize, mut buffer: Vec<u8>) -> Vec<u8> {
    rmp_serde::encode::write_named(&mut buffer, value).expect("saved types are plain data");
    buffer
}

fn decode<T: DeserializeOwned + Default>(bytes: Option<&[u8]>) -> Result<T, String> {
    bytes.map_or_else(|| Ok(T::default()), |bytes| rmp_serde::from_slice(bytes).map_err(|error| error.to_string()))
}

impl State {
    pub const EVERYTHING: &[Keep] = &[Keep::Simulated, Keep::Extra, Keep::Always, Keep::Counted];
    /// What a checkpoint holds.
    pub const REWOUND: &[Keep] = &[Keep::Simulated, Keep::Extra, Keep::Counted];

    pub fn capture(world: &World, kinds: &[Keep]) -> Self {
        Self::capture_in(Room::default(), world, kinds)
    }

    /// As [`capture`](Self::capture), in memory that was made ready for it.
    pub fn capture_in(mut room: Room, world: &World, kinds: &[Keep]) -> Self {
        let sections = world.resource::<Registry>().sections.iter().filter(|section| kinds.contains(&section.keep));
        let mut jobs: Vec<_> =
            sections.map(|section| (section, room.0.remove(section.name).unwrap_or_default())).collect();
        jobs.sort_by_key(|(_, buffer)| Reverse(buffer.len()));
        let capture = |(section, mut buffer): (&Entry, Vec<u8>)| {
            buffer.clear();
            let bytes = (section.capture)(world, buffer);
            (!bytes.is_empty()).then(|| (section.name.to_owned(), (section.keep, bytes.into())))
        };
        // Side by side and the largest first, because a checkpoint has to fit in a frame.
        Self(jobs.into_iter().par_bridge().filter_map(capture).collect())
    }

    /// Replaces the world's sections of these kinds, and every entity that has an [`Id`]. An error
    /// leaves the world half restored, so try a doubtful state on a spare world first.
    pub fn restore(&self, world: &mut World, kinds: &[Keep]) -> Result<(), StateError> {
        let registry = world.resource::<Registry>();
        let (sections, rebuilds) = (registry.sections.clone(), registry.rebuilds.clone());
        if let Some(name) = self.0.keys().find(|name| sections.iter().all(|section| section.name != *name)) {
            return Err(StateError {
                section: name.clone(),
                cause: "it comes from a newer version of Loadpath".into(),
            });
        }
        ids::despawn_all(world);
        for section in sections.iter().filter(|section| kinds.contains(&section.keep)) {
            let bytes = self.0.get(section.name).map(|(_, bytes)| bytes.as_slice());
            (section.restore)(world, bytes).map_err(|cause| StateError { section: section.name.into(), cause })?;
        }
        world.resource_mut::<Restores>().0 += 1;
        rebuilds
            .iter()
            .try_for_each(|rebuild| rebuild(world))
            .map_err(|cause| StateError { section: "world".into(), cause })
    }

    /// Drops the libraries' own state, which only the build that wrote it can be sure to read.
    pub fn drop_extras(&mut self) {
        self.0.retain(|_, (keep, _)| *keep != Keep::Extra);
    }

    /// Drops one section, which then has its default value.
    pub fn forget(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// 32 hex digits that cover every simulated section at full precision.
    pub fn hash(&self) -> String {
        let mut hasher = Xxh3::new();
        for (name, (_, bytes)) in self.0.iter().filter(|(_, (keep, _))| *keep == Keep::Simulated) {
            hasher.update(name.as_bytes());
            hasher.update(&(bytes.len() as u64).to_le_bytes());
            hasher.update(bytes);
        }
        format!("{:032x}", hasher.digest128())
    }

    pub fn size_bytes(&self) -> usize {
        self.0.values().map(|(_, bytes)| bytes.len()).sum()
    }
}

impl Room {
    /// Makes ready this share, from 0 to 1, of what a state a little larger than `last` needs.
    pub fn prepare(&mut self, last: &State, share: f64) {
        for (name, (_, bytes)) in last.0.iter().filter(|(_, (_, bytes))| bytes.len() > SMALL_BYTES) {
            let needed = bytes.len() + bytes.len() / 16;
            let buffer = self.0.entry(name.clone()).or_insert_with(|| Vec::with_capacity(needed));
            buffer.resize(buffer.len().max((needed as f64 * share) as usize), 0);
        }
    }
}

pub fn state_hash(world: &World) -> String {
    State::capture(world, &[Keep::Simulated]).hash()
}
