//! Sampling, statistics and formulas, against closed forms.

// Expected values use the system's maths, which is not the code under test.
#![allow(clippy::disallowed_methods)]

mod formulas;

use std::{
    f64::consts::PI,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use loadpath_core::input::{Invalid, parse_ron};
use loadpath_uq::{Control, Design, Evaluate, Results, Run, RunLog, Study, figures::Figures};
use statrs::distribution::{ContinuousCDF, LogNormal, Normal, Triangular};

/// Each input is a name and a distribution.
fn study(samples: usize, model: &str, inputs: &[(&str, &str)], more: &str) -> Study {
    let inputs: String =
        inputs.iter().map(|(name, spread)| format!("(name: {name:?}, distribution: {spread}),")).collect();
    parse_ron(&format!("(name: \"test\", samples: {samples}, model: {model}, inputs: [{inputs}], {more})")).unwrap()
}

fn try_run(study: &Study) -> Result<Results, Invalid> {
    study.check().and_then(|()| study.run(&*study.calculation()?, &Control::default()))
}

fn run(samples: usize, formula: &str, inputs: &[(&str, &str)], more: &str) -> Results {
    try_run(&study(samples, &format!("Formula({formula:?})"), inputs, more)).unwrap()
}

#[track_caller]
fn assert_near(found: impl Into<Option<f64>>, expected: f64, margin: f64) {
    let found = found.into().unwrap();
    assert!((found - expected).abs() <= margin, "{found} is not within {margin} of {expected}");
}

const UNIT: &str = "Uniform(min: 0, max: 1)";
const STANDARD: &str = "Normal(mean: 0, std_dev: 1)";

#[test]
fn every_stratum_of_every_input_holds_one_sample_even_when_correlated() {
    let inputs = [
        ("a", "Uniform(min: -2, max: 6)"),
        ("b", "Normal(mean: 3, std_dev: 2)"),
        ("c", "TruncatedNormal(mean: 3, std_dev: 2, min: 4, max: 9)"),
        ("d", "LogNormal(mean: 10, std_dev: 5)"),
        ("e", "Triangular(min: 1, mode: 2, max: 5)"),
    ];
    let (normal, variance) = (Normal::new(3.0, 2.0).unwrap(), 1.25_f64.ln());
    let shares: [&dyn Fn(f64) -> f64; 5] = [
        &|x| (x + 2.0) / 8.0,
        &|x| normal.cdf(x),
        &|x| (normal.cdf(x) - normal.cdf(4.0)) / (normal.cdf(9.0) - normal.cdf(4.0)),
        &|x| LogNormal::new(10.0_f64.ln() - 0.5 * variance, variance.sqrt()).unwrap().cdf(x),
        &|x| Triangular::new(1.0, 5.0, 2.0).unwrap().cdf(x),
    ];
    for (count, more) in [2, 7, 500]
        .into_iter()
        .flat_map(|count| ["", r#"correlations: [(between: ("d", "b"), rank: -0.8)]"#].map(|more| (count, more)))
    {
        let design = Design::new(&study(count, "Slope", &inputs, more)).unwrap();
        for (values, share) in design.values.iter().zip(shares) {
            let mut strata: Vec<usize> = values.iter().map(|&value| (share(value) * count as f64) as usize).collect();
            strata.sort();
            assert_eq!(strata, (0..count).collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_far_tail_of_a_normal_is_sampled_whole() {
    // Beyond z the mean is z + 1/z − 2/z³ and smaller terms.
    let summary = run(2000, "x", &[("x", "TruncatedNormal(mean: 0, std_dev: 1, min: 10, max: 99)")], "").summary;
    assert_near(summary.mean, 10.098, 1e-3);
}

#[test]
fn rank_correlations_come_out_as_asked() {
    let inputs = [("a", UNIT), ("b", "LogNormal(mean: 1, std_dev: 2)"), ("c", STANDARD), ("d", UNIT)];
    let pairs = r#"correlations: [(between: ("a", "b"), rank: 0.7), (between: ("c", "b"), rank: -0.4)]"#;
    let summary = run(5000, "b", &inputs, pairs).summary;
    // Independent sampling would scatter by 1/√n, 0.014; correcting the scores leaves a third of that.
    summary.inputs.iter().zip([0.7, 1.0, -0.4, 0.0]).for_each(|(input, rank)| assert_near(input.spearman, rank, 0.015));
}

#[test]
fn ishigami_has_its_closed_form_mean_deviation_and_sobol_indices() {
    let circle = format!("Uniform(min: {}, max: {PI})", -PI);
    let (a, b) = (7.0, 0.1);
    let (first, second, joint) =
        (0.5 * (1.0 + b * PI.powi(4) / 5.0).powi(2), a * a / 8.0, b * b * PI.powi(8) * 8.0 / 225.0);
    let variance: f64 = first + second + joint;
    for seed in 1..=5 {
        let inputs = ["x", "y", "z"].map(|name| (name, circle.as_str()));
        let formula = "sin(x) + 7 * sin(y)^2 + 0.1 * z^4 * sin(x)";
        let summary = run(16_384, formula, &inputs, &format!("sobol: true, seed: {seed}")).summary;
        assert_eq!(summary.runs, 5 * 16_384);
        assert_near(summary.mean, a / 2.0, 0.02 * a / 2.0);
        assert_near(summary.std_dev, variance.sqrt(), 0.02 * variance.sqrt());
        for (input, [alone, total]) in summary.inputs.iter().zip([[first, first + joint], [second; 2], [0.0, joint]]) {
            assert_near(input.sobol_first, alone / variance, 0.03);
            assert_near(input.sobol_total, total / variance, 0.03);
        }
    }
}

#[test]
fn a_dry_slope_one_deviation_below_its_friction_angle_fails_as_the_normal_tail_says() {
    let inputs = [
        ("friction_angle", "Normal(mean: 33, std_dev: 3)"),
        ("angle", "Fixed(30)"),
        ("cohesion", "Fixed(0)"),
        ("unit_weight", "Uniform(min: 17000, max: 19000)"),
        ("depth", "Fixed(2)"),
    ];
    let summary = try_run(&study(2000, "Slope", &inputs, "failure: Below(1)")).unwrap().summary;
    // Only one stratum straddles the limit.
    assert_near(summary.failure_probability, 0.158655, 1.0 / 2000.0);
    assert_eq!((summary.inputs[0].spearman, summary.inputs[1].spearman), (Some(1.0), None));
}

#[test]
fn the_section_and_fatigue_models_give_the_textbook_values() {
    let median = |model, inputs: &[_]| try_run(&study(1001, model, inputs, "")).unwrap().summary.median;
    // S = bd²/6 carries 250 MPa · S = 166.7 kN·m.
    let beam = [("width", "Fixed(0.1)"), ("depth", "Fixed(0.2)"), ("bending_z", "Normal(mean: 1e5, std_dev: 1e4)")];
    assert_near(median(r#"Section(material: "steel")"#, &beam), 1.6667, 1e-3);
    // π²EI/L² is 657.97 kN.
    let post = [("width", "Fixed(0.1)"), ("depth", "Fixed(0.1)"), ("axial", "Fixed(-1e5)"), ("length", "Fixed(5)")];
    assert_near(median(r#"Section(material: "steel")"#, &post), 6.5797, 1e-3);
    // Half-way down a straight line on log axes, the life is the square root of a million.
    let cycles = [("amplitude", "Fixed(176.7767e6)"), ("cycles", "Uniform(min: 0, max: 1000)")];
    assert_near(median(r#"Fatigue(material: "steel")"#, &cycles), 0.5, 1e-3);
}

#[test]
fn statistics_of_a_sum_of_normals_are_the_closed_forms() {
    let summary = run(100_000, "10 + 3*a - 4*b", &[("a", STANDARD), ("b", STANDARD), ("unused", UNIT)], "").summary;
    // Each margin is about four standard errors.
    assert_near(summary.mean, 10.0, 1e-3);
    assert_near(summary.std_dev, 5.0, 0.04);
    assert_near(summary.median, 10.0, 0.08);
    assert_near(summary.interval_95[0], 10.0 - 1.96 * 5.0, 0.17);
    assert_near(summary.interval_95[1], 10.0 + 1.96 * 5.0, 0.17);
    for (input, pearson) in summary.inputs.iter().zip([0.6, -0.8, 0.0_f64]) {
        assert_near(input.pearson, pearson, 0.013);
        assert_near(input.spearman, 6.0 / PI * (0.5 * pearson).asin(), 0.013);
    }
    // Sums and squares of outputs this large would overflow.
    let huge = run(1000, "1.5e308 * (2*x - 1)", &[("x", UNIT)], "").summary;
    assert_near(huge.std_dev, 1.5e308 / 3.0_f64.sqrt(), 1e305);
    // A step ties half of the ranks at each level.
    assert_near(run(1000, "floor(2*x)", &[("x", UNIT)], "").summary.inputs[0].spearman, 0.75_f64.sqrt(), 1e-5);
}

#[test]
fn the_interval_of_a_failure_probability_is_exact_and_never_empty() {
    let interval = |count, limit| run(count, "x", &[("x", UNIT)], limit).summary.failure_interval_95.unwrap();
    assert_eq!(interval(100, "failure: Below(0)")[0], 0.0);
    assert_near(interval(100, "failure: Below(0)")[1], 1.0 - 0.025_f64.powf(0.01), 1e-9);
    assert_near(interval(100, "failure: Above(0)")[0], 0.025_f64.powf(0.01), 1e-9);
    // From scipy.stats.binomtest(k, n).proportion_ci().
    for (count, ends) in [(20, [0.032_070_9, 0.378_926_8]), (1_000_000, [0.149_300_7, 0.150_701_4])] {
        interval(count, "failure: Below(0.15)")
            .into_iter()
            .zip(ends)
            .for_each(|(end, exact)| assert_near(end, exact, 2e-7));
    }
}

#[test]
fn runs_with_no_number_are_counted_and_widen_the_interval() {
    let results = run(1000, "sqrt(x - 0.2)", &[("x", UNIT)], "failure: Below(0.5)");
    let summary = &results.summary;
    assert_eq!((summary.non_finite, summary.failures, summary.inputs[0].spearman), (200, Some(250), Some(1.0)));
    assert!(summary.warnings[0].starts_with("200 of 1000"));
    let [low, high] = summary.failure_interval_95.unwrap();
    assert!(low < 0.25 && high > 0.45 && summary.failure_probability == Some(250.0 / 800.0));
    let bins = Figures::of(&results).histogram;
    assert!(bins.iter().all(|bin| bin.safe == 0 || bin.failed == 0));
    assert_eq!(bins.iter().fold((0, 0), |sum, bin| (sum.0 + bin.failed, sum.1 + bin.safe)), (250, 550));

    let nothing = run(10, "ln(-x)", &[("x", UNIT)], "failure: Below(0.5), sobol: true").summary;
    assert_eq!(
        (nothing.mean, nothing.failure_probability, nothing.failure_interval_95),
        (None, None, Some([0.0, 1.0]))
    );
}

#[test]
fn the_same_seed_gives_the_same_bits_on_any_thread_count() {
    let on = |threads, seed| {
        let more = format!(r#"seed: {seed}, correlations: [(between: ("a", "b"), rank: 0.5)], failure: Above(1)"#);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let results = pool.install(|| run(70_000, "round(9*a) * sqrt(b)", &[("a", UNIT), ("b", STANDARD)], &more));
        (format!("{:?}", results.summary), results.design.values)
    };
    assert!(on(1, 1) == on(3, 1) && on(1, 1).1 != on(1, 2).1);
}

/// Counts its runs, and cancels the study during one of them.
struct Slow(AtomicUsize, usize);

impl Evaluate for Slow {
    fn run(&self, values: &[f64], control: &Control) -> Result<Run, Invalid> {
        if self.0.fetch_add(1, Relaxed) == self.1 {
            control.cancel();
        }
        if values[0] < 0.1 {
            Err(Invalid::new("too small"))
        } else {
            Ok(Run::new(values[0], values[0] < 0.8).marking((values[0] > 0.5).then_some(2)))
        }
    }

    fn is_slow(&self) -> bool {
        true
    }
}

#[test]
fn a_cancelled_study_resumes_to_the_same_result_without_repeating_runs() {
    let (study, folder) = (study(50, "Slope", &[("x", UNIT)], ""), tempfile::tempdir().unwrap());
    let log = |identity: &str| RunLog::open(folder.path(), identity.as_bytes()).unwrap();
    assert!(study.resume(&Slow(0.into(), 40), &Control::default(), Some(&log("one"))).is_err());
    let file = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
    let text = std::fs::read_to_string(&file).unwrap();
    std::fs::write(&file, &text[..text.len() - 3]).unwrap();

    let (kept, model) = (log("one").finished().len(), Slow(0.into(), usize::MAX));
    assert!(kept == text.lines().count() - 2 && kept > 0 && log("another").finished().is_empty());
    let resumed = study.resume(&model, &Control::default(), Some(&log("one"))).unwrap();
    assert_eq!(resumed.tally, [0, 0, 25]);
    let resumed = resumed.summary;
    assert_eq!((model.0.load(Relaxed), resumed.refused, resumed.not_time_accurate), (50 - kept, 5, 10));
    assert_eq!(format!("{resumed:?}"), format!("{:?}", study.run(&model, &Control::default()).unwrap().summary));
}
