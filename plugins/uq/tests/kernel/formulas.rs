use loadpath_uq::Formula;
use rand::RngExt;

#[test]
fn formulas_read_as_they_do_on_paper() {
    let (names, values) = (["x", "E", "max_load", "φ"], [3.0, 200.0, 5.0, 0.5]);
    let cases = [
        ("-x^2", -9.0),
        ("2^-x * 4", 0.5),
        ("exp(-x**2 / 2)", (-4.5_f64).exp()),
        ("6 / -x * 2", -4.0),
        ("1 - -x - - -1", 3.0),
        ("-(x + 1)^2 + +1", -15.0),
        ("2^-(x - 1)", 0.25),
        ("-sqrt(x + 1)^3", -8.0),
        ("10 - x - 2 + 1", 6.0),
        ("12 / x / 2 * 4", 8.0),
        ("sin(x * 2 * 3)", 18.0_f64.sin()),
        ("E * 1e-2 + 1.5E+1 + .5 + 1e20 / 1e20", 18.5),
        ("max_load * φ", 2.5),
        ("2 * max(1, min(x, 4, 9) + 1, -x) - 1", 7.0),
        ("abs(min(-x, max(1, 2)))", 3.0),
        ("atan2(1, 1) + pow(x, 5) - radians(45)", 243.0),
        ("cos(pi)\n\t* ln(e) * normal_cdf(0)", -0.5),
    ];
    for (text, expected) in cases {
        let found = Formula::parse(text, &names).unwrap().eval(&values);
        assert!((found - expected).abs() < 1e-12, "{text} gave {found}");
    }
    assert!(Formula::parse("max(sqrt(-1), 1)", &[]).unwrap().eval(&[]).is_nan());
    for text in
        ["", "x +", "(x", "x)", "()", "2x", "x x", "1,5", "min(x)", "x^2^3", "sine(x)", "x $ 2", "{x}", "1e999", "é€"]
    {
        assert!(Formula::parse(text, &names).is_err(), "{text}");
    }
}

/// A formula that has only the brackets it needs, its value at x = 1.5, and how tightly it binds.
fn random_formula(random: &mut impl RngExt, depth: u32) -> (String, f64, u8) {
    let kind = random.random_range(0..if depth == 0 { 2 } else { 10 });
    let mut part = |tightest: u8| {
        let (text, value, binding) = random_formula(random, depth.saturating_sub(1));
        (if binding < tightest { format!("({text})") } else { text }, value)
    };
    let mut infix = |sign: &str, [left, right]: [u8; 2], apply: fn(f64, f64) -> f64| {
        let (a, b) = (part(left), part(right));
        (format!("{}{sign}{}", a.0, b.0), apply(a.1, b.1), left.min(4))
    };
    match kind {
        0 => ("x".into(), 1.5, 5),
        1 => ("2".into(), 2.0, 5),
        2 => infix(" + ", [1, 2], |a, b| a + b),
        3 => infix(" - ", [1, 2], |a, b| a - b),
        4 => infix(" * ", [2, 3], |a, b| a * b),
        5 => infix(" / ", [2, 3], |a, b| a / b),
        6 => infix("^", [5, 5], f64::powf),
        7 => {
            Some(infix(", ", [0, 0], f64::hypot)).map(|(text, value, _)| (format!("hypot({text})"), value, 5)).unwrap()
        }
        8 => Some(part(3)).map(|(text, value)| (format!("-{text}"), -value, 3)).unwrap(),
        _ => Some(part(0)).map(|(text, value)| (format!("atan({text})"), value.atan(), 5)).unwrap(),
    }
}

#[test]
fn random_formulas_have_their_own_value_and_damaged_ones_never_panic() {
    let mut random = loadpath_core::random_stream(1, "formulas");
    for _ in 0..3000 {
        let (mut text, expected, _) = random_formula(&mut random, 4);
        let found = Formula::parse(&text, &["unused", "x"]).unwrap().eval(&[f64::NAN, 1.5]);
        assert!(
            !expected.is_finite() || (found - expected).abs() <= 1e-9 * expected.abs().max(1.0),
            "{text} gave {found}"
        );
        let place = random.random_range(0..text.len());
        text.replace_range(
            place..=place,
            ["", "(", ")", ",", "^", "-", "e", ".", "é", "{"][random.random_range(0..10)],
        );
        let _ = Formula::parse(&text, &["x"]).map(|formula| formula.eval(&[1.5]));
    }
    for (open, close) in [("(", ")"), ("-(", ")"), ("abs(", ")"), ("1*", ""), ("max(0,", ")")] {
        let deep = format!("{}x{}", open.repeat(500), close.repeat(500));
        assert_eq!(Formula::parse(&deep, &["x"]).unwrap().eval(&[1.5]), 1.5);
    }
}

#[test]
fn the_deepest_formula_that_fits_needs_less_than_a_threads_stack() {
    let nest = || {
        for (open, close) in
            [("(", ")"), ("-(", ")"), ("x*(", ")"), ("x+x*(", ")"), ("x^(", ")"), ("x*", ""), ("-", "")]
        {
            let levels = 3999 / (open.len() + close.len());
            let deep = format!("{}x{}", open.repeat(levels), close.repeat(levels));
            assert!(Formula::parse(&deep, &["x"]).unwrap().eval(&[1.0]).abs() >= 1.0);
            assert!(Formula::parse(&open.repeat(4000 / open.len()), &["x"]).is_err());
        }
    };
    // The smallest stack that the program meets is that of the main thread on Windows.
    std::thread::Builder::new().stack_size(1 << 20).spawn(nest).unwrap().join().unwrap();
}

#[test]
fn a_faulty_formula_is_refused_with_its_cause() {
    let cases = [
        ("x +", "a number, an input or a bracket is missing, at the end"),
        ("x * / 2", "a number, an input or a bracket is missing, at `/ 2`"),
        ("(x", "never closed"),
        ("x)", "never opened"),
        ("2x", "a product needs its `*`"),
        ("x x", "one of + - * / ^ is missing, at `x`"),
        ("1,5", "decimals take a point"),
        ("pow(x, 2, 3)", "a comma too many"),
        ("min(x)", "`min` needs two values"),
        ("1 + x^2**3", "a power of a power needs brackets"),
        ("sine(x)", "Did you mean `sin`?"),
        ("xx", "unknown input `xx`"),
    ];
    for (text, cause) in cases {
        let error = Formula::parse(text, &["x"]).err().unwrap().0;
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_formula_lists_its_names_without_its_numbers_or_functions() {
    let text = "sqrt(2.5e-1 * g * gauge.depth_m.greatest) / max (g, pi, φ)";
    assert_eq!(Formula::names(text), ["g", "gauge.depth_m.greatest", "pi", "φ"]);
    assert_eq!(Formula::names("a + b c"), ["a", "b"]);
}
