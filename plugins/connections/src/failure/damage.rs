//! Damage from overload, and the choice of which connections break.

use bevy::prelude::*;
use loadpath_core::TICK_S;
use loadpath_mechanics::{overload, section::Mode};

use crate::{Connection, analysis::networks::Networks};

/// Adds a tick's overload damage, and lists the connections that break now.
///
/// Of neighbors that are all spent, only the most loaded goes, since that may relieve the rest.
pub(crate) fn accumulate(mut networks: ResMut<Networks>, mut connections: Query<&mut Connection>) {
    for (assembly, check) in networks.solved().filter(|(assembly, _)| assembly.overloaded) {
        let mut spent = Vec::new();
        let mut worst_at = vec![(0.0, None); assembly.members.len()];
        for section in &assembly.sections {
            let Ok(mut connection) = connections.get_mut(section.entity) else { continue };
            let (ratio, mode) = section.capacity.breaking(&connection.utilization);
            connection.overload_damage = (connection.overload_damage + overload::damage_rate(ratio) * TICK_S).min(1.0);
            let overloaded = connection.overload_damage >= 1.0 && ratio > 1.0;
            if overloaded || connection.fatigue_damage >= 1.0 {
                spent.push((section, if overloaded { mode } else { Mode::Fatigue }, ratio));
                for member in section.members {
                    if worst_at[member].1.is_none() || ratio > worst_at[member].0 {
                        worst_at[member] = (ratio, Some(section.id));
                    }
                }
            }
        }
        for (section, mode, ratio) in spent {
            if section.members.iter().all(|&member| worst_at[member].1 == Some(section.id)) {
                check.failures.push((section.id, mode));
                check.breaking_utilization = check.breaking_utilization.max(ratio);
            }
        }
    }
}
