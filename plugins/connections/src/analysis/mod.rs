//! From the loads on a structure to the force and utilization of each connection.

pub(crate) mod assembly;
pub(crate) mod bedding;
pub(crate) mod buckling;
pub(crate) mod capacity;
pub(crate) mod footings;
pub(crate) mod loading;
pub(crate) mod networks;
pub(crate) mod rating;
pub(crate) mod solving;
