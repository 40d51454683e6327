//! Formulas, evaluated by exmex.
//!
//! Left to itself exmex reads `-x^2` as `(-x)^2`, `max_load` as `max _load` and an input `E` as Euler's
//! number, and it knows no `1e6`. So a formula is first spelled out in a form that has one reading.

use std::f64::consts::{E, PI, TAU};

use exmex::{BinOp, Express, FlatEx, MakeOperators, Operator};
use loadpath_core::input::{self, Invalid, within};

use crate::{
    Control, Evaluate, Run,
    distribution::{normal_quantile, normal_share_below},
};

const LONGEST: usize = 4000;
const CONSTANTS: [(&str, f64); 6] = [("pi", PI), ("PI", PI), ("π", PI), ("tau", TAU), ("e", E), ("E", E)];
const OF_ONE: [(&str, fn(f64) -> f64); 25] = [
    ("abs", f64::abs),
    ("signum", f64::signum),
    ("floor", f64::floor),
    ("ceil", f64::ceil),
    ("round", f64::round),
    ("sqrt", f64::sqrt),
    ("cbrt", f64::cbrt),
    ("exp", f64::exp),
    ("ln", f64::ln),
    ("log", f64::ln),
    ("log2", f64::log2),
    ("log10", f64::log10),
    ("sin", f64::sin),
    ("cos", f64::cos),
    ("tan", f64::tan),
    ("asin", f64::asin),
    ("acos", f64::acos),
    ("atan", f64::atan),
    ("sinh", f64::sinh),
    ("cosh", f64::cosh),
    ("tanh", f64::tanh),
    ("radians", f64::to_radians),
    ("degrees", f64::to_degrees),
    ("normal_cdf", normal_share_below),
    ("normal_quantile", normal_quantile),
];
/// `f64::min` and `max` would hide a NaN.
const OF_TWO: [(&str, fn(f64, f64) -> f64); 5] = [
    ("min", |a, b| if a < b || a.is_nan() { a } else { b }),
    ("max", |a, b| if a > b || a.is_nan() { a } else { b }),
    ("pow", power),
    ("atan2", f64::atan2),
    ("hypot", f64::hypot),
];

/// Small whole powers are by far the commonest, and multiplying is several times quicker.
fn power(base: f64, exponent: f64) -> f64 {
    match exponent {
        2.0 => base * base,
        3.0 => base * base * base,
        4.0 => (base * base) * (base * base),
        _ => base.powf(exponent),
    }
}

#[derive(Clone, Debug)]
struct Operators;

impl MakeOperators<f64> for Operators {
    fn make<'a>() -> Vec<Operator<'a, f64>> {
        let infix = |name, prio, apply| Operator::make_bin(name, BinOp { apply, prio, is_commutative: false });
        let mut all = vec![
            infix("+", 1, (|a, b| a + b) as fn(f64, f64) -> f64),
            infix("-", 1, |a, b| a - b),
            infix("*", 2, |a, b| a * b),
            infix("/", 2, |a, b| a / b),
            // A minus sign is spelled `0~x`, which binds less tightly than a power; in an exponent, `!x`.
            infix("~", 3, |_, b| -b),
            infix("^", 4, power),
            Operator::make_unary("!", |a: f64| -a),
        ];
        all.extend(OF_TWO.map(|(name, apply)| infix(name, 0, apply)));
        all.extend(OF_ONE.map(|(name, apply)| Operator::make_unary(name, apply)));
        all
    }
}

pub struct Formula(FlatEx<f64, Operators>);

/// A name, a number or a sign, from the start of some text.
fn token(text: &str) -> &str {
    let mut before = ' ';
    let numeric = text.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    let end = text.find(|next: char| {
        let exponent_sign = numeric && "+-".contains(next) && "eE".contains(before);
        before = next;
        !(next.is_alphanumeric() || "_.".contains(next) || exponent_sign)
    });
    match end {
        Some(0) if text.starts_with("**") => "**",
        Some(0) => &text[..text.ceil_char_boundary(1)],
        _ => &text[..end.unwrap_or(text.len())],
    }
}

/// An open bracket.
#[derive(Default)]
struct Bracket<'a> {
    /// The function of two values that it belongs to.
    function: Option<&'a str>,
    commas: usize,
    after_power: bool,
}

/// An input's name for exmex, which numbers its variables in the order of their names.
fn variable(index: usize) -> String {
    format!("{{{index:03}}}")
}

fn spell_out(text: &str, names: &[&str]) -> Result<String, Invalid> {
    let (mut rest, mut spelled) = (text.trim(), String::new());
    let (mut inner, mut outer) = (Bracket::default(), Vec::new());
    let (mut wants_value, mut negative) = (true, false);
    while !rest.is_empty() {
        let (word, place) = (token(rest), rest);
        let misplaced = |cause: &str| Invalid::new(format!("{cause}, at `{place:.24}`"));
        rest = rest[word.len()..].trim_start();
        if wants_value && !matches!(word, "+" | "-") && std::mem::take(&mut negative) {
            spelled += if inner.after_power { "! " } else { "0 ~ " };
        }
        let is_word = word.starts_with(|first: char| first.is_alphanumeric() || "_.".contains(first));
        match (wants_value, word) {
            (true, "+" | "-") => negative ^= word == "-",
            (true, _) if word == "(" || (is_word && rest.starts_with('(')) => {
                let function = OF_TWO.iter().map(|known| known.0).find(|&name| name == word);
                if is_word {
                    let known = OF_ONE.iter().map(|known| known.0).chain(OF_TWO.iter().map(|known| known.0));
                    if !known.clone().any(|name| name == word) {
                        return Err(input::unknown("function", word, known));
                    }
                    rest = rest[1..].trim_start();
                }
                spelled += &if function.is_some() || !is_word { "((".into() } else { format!("{word}((") };
                outer.push(std::mem::replace(&mut inner, Bracket { function, ..Bracket::default() }));
            }
            (true, _) if is_word => {
                let constant = CONSTANTS.iter().find(|known| known.0 == word).map(|known| known.1);
                let number = word.parse().ok().filter(|number: &f64| number.is_finite());
                spelled += &match (names.iter().position(|&name| name == word), constant.or(number)) {
                    (Some(index), _) if number.is_none() => variable(index),
                    (_, Some(value)) => format!("{value} "),
                    _ if word.starts_with(|first: char| first.is_ascii_digit()) => {
                        return Err(misplaced("this is no number; a product needs its `*`"));
                    }
                    _ => return Err(input::unknown("input", word, names.iter().copied())),
                };
                wants_value = false;
            }
            (true, _) => return Err(misplaced("a number, an input or a bracket is missing")),
            (false, "^" | "**") if inner.after_power => return Err(misplaced("a power of a power needs brackets")),
            (false, "+" | "-" | "*" | "/" | "^" | "**") => {
                (inner.after_power, wants_value) = (matches!(word, "^" | "**"), true);
                spelled += if inner.after_power { "^" } else { word };
            }
            (false, ",") => {
                let takes_more = |name: &&str| inner.commas == 0 || matches!(*name, "min" | "max");
                let function = inner.function.filter(takes_more);
                let function = function.ok_or_else(|| misplaced("there is a comma too many; decimals take a point"))?;
                spelled += &format!("){function}(");
                (inner.commas, inner.after_power, wants_value) = (inner.commas + 1, false, true);
            }
            (false, ")") => {
                if let Some(function) = inner.function.filter(|_| inner.commas == 0) {
                    return Err(misplaced(&format!("`{function}` needs two values")));
                }
                inner = outer.pop().ok_or_else(|| misplaced("this bracket was never opened"))?;
                spelled += "))";
            }
            (false, _) => return Err(misplaced("one of + - * / ^ is missing")),
        }
    }
    match (wants_value, outer.is_empty()) {
        (true, _) => Err(Invalid::new(format!("`{text}` ends where a number, an input or a bracket should follow"))),
        (_, false) => Err(Invalid::new(format!("`{text}` has a bracket that is never closed"))),
        _ => Ok(spelled),
    }
}

impl Formula {
    /// `names` are those of its inputs. It need not use them all.
    pub fn parse(text: &str, names: &[&str]) -> Result<Self, Invalid> {
        within("its length", text.len() as f64, 0.0..=LONGEST as f64)?;
        let mut spelled = spell_out(text, names)?;
        // exmex takes values only for the variables that it has seen, so `~` passes over the unused ones.
        for unused in (0..names.len()).map(variable).filter(|name| !spelled.contains(name)).collect::<Vec<_>>() {
            spelled = format!("{unused} ~ !({spelled})");
        }
        FlatEx::parse(&spelled).map(Self).map_err(|error| Invalid::new(format!("`{text}` cannot be read: {error}")))
    }

    /// `values` are in the order of the names. Any other number of them gives NaN.
    pub fn eval(&self, values: &[f64]) -> f64 {
        self.0.eval(values).unwrap_or(f64::NAN)
    }
}

impl Evaluate for Formula {
    fn run(&self, values: &[f64], _: &Control) -> Result<Run, Invalid> {
        Ok(Run::new(self.eval(values), true))
    }
}
