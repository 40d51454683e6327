//! The material table.

use loadpath_core::{Material, Materials, input::Invalid};
use loadpath_mechanics::elasticity::Elastic;

use super::{Log, ROUNDING, largest};

pub(super) fn table(log: &mut Log, materials: &Materials) -> Result<(), Invalid> {
    let mut each = |name: &str, claim: fn(&Material) -> bool| {
        let broken = materials.iter().filter(|(_, material)| !claim(material));
        log.faults(name, broken.map(|(_, material)| material.name.clone()));
    };
    each("every material has a density, stiffness, friction and roughness", |material| {
        [material.density_kg_m3, material.youngs_pa, material.friction, material.manning_n]
            .iter()
            .all(|&field| field > 0.0)
    });
    each("every material but bedrock has a strength and a bearing capacity", |material| {
        material.name == "bedrock" || (!material.is_indestructible() && material.bearing_pa.is_some())
    });
    each("every shear strength is below the greater normal strength", |material| {
        material.structural.is_none_or(|structural| {
            let strengths = structural.strengths;
            strengths.shear_pa < strengths.tensile_pa.max(strengths.compressive_pa)
        })
    });
    each("every pedigree says that it is illustrative, and names a test to calibrate it", |material| {
        material.pedigree.contains("Illustrative") && material.pedigree.contains("ASTM")
    });

    let identity = |(_, material): (_, &Material)| {
        let elastic = Elastic { youngs_pa: material.youngs_pa, poisson: material.poisson };
        let (bulk, shear) = (elastic.bulk_modulus_pa(), elastic.shear_modulus_pa());
        9.0 * bulk * shear / (3.0 * bulk + shear) / material.youngs_pa - 1.0
    };
    log.within(
        "worst error of E = 9KG/(3K + G) in the table",
        0.0,
        largest(materials.iter().map(identity)),
        ROUNDING,
        "",
    );

    let steel = &materials[materials.find("steel")?];
    let unsourced = Material { pedigree: String::new(), ..steel.clone() };
    log.holds("a material with no pedigree is refused", materials.clone().with(&[unsourced]).is_err());
    log.exact("steel's Young's modulus", 200e9, steel.youngs_pa, "Pa");
    log.exact("steel's Poisson's ratio", 0.3, steel.poisson, "");
    log.exact("steel's density", 7850.0, steel.density_kg_m3, "kg/m³");
    log.exact("steel's yield strength", 250e6, steel.structural.map_or(f64::NAN, |it| it.strengths.tensile_pa), "Pa");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_constant_and_a_boastful_pedigree_are_caught_and_named() {
        let materials = Materials::built_in();
        let steel = materials[materials.find("steel").unwrap()].clone();
        let broken = Material { youngs_pa: 210e9, pedigree: "Tested.".into(), ..steel };
        let mut log = Log::default();
        table(&mut log, &materials.with(&[broken]).unwrap()).unwrap();
        let [pedigree, modulus] = log.failed()[..] else { panic!("{:?}", log.failed()) };
        assert!(pedigree.ends_with("(but: steel)") && modulus == "steel's Young's modulus");
    }
}
