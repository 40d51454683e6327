//! What follows from overload: damage, breaks and debris, within a budget of work.

pub(crate) mod breaks;
pub(crate) mod budget;
pub(crate) mod cracking;
pub(crate) mod damage;
pub(crate) mod debris;
pub(crate) mod fracture;
pub(crate) mod impacts;
mod midplane;
pub(crate) mod splitting;
mod stumps;
