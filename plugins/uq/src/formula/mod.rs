//! Formulas as they are written on paper, such as `tan(radians(phi)) / sqrt(-x^2 + 1e6)`.

mod functions;
mod grammar;

use std::{panic::resume_unwind, thread};

use loadpath_core::input::{self, Invalid, within};

use crate::{Control, Evaluate, Run};

/// In bytes. It also bounds how deep a formula nests, and so the stack that evaluating it needs.
const LONGEST: usize = 4000;
/// So many brackets can be parsed on any thread's stack.
const FEW_BRACKETS: usize = 64;
/// A level of brackets was measured at about 1 kB when optimized. The rest is room for builds that are not.
const STACK_PER_BRACKET_BYTES: usize = 16 << 10;

/// A formula that is ready to be evaluated many times.
pub struct Formula {
    root: Term,
    inputs: usize,
}

impl Formula {
    /// `names` are those of its inputs. It need not use them all, and they take the place of constants such as `E`.
    pub fn parse(text: &str, names: &[&str]) -> Result<Self, Invalid> {
        let root = read(text, &mut |word| {
            let input = names.iter().position(|&name| name == word).map(Term::Input);
            let constant = functions::CONSTANTS.iter().find(|known| known.0 == word).map(|known| Term::Number(known.1));
            input.or(constant).ok_or_else(|| {
                if word.starts_with(|first: char| first.is_ascii_digit()) {
                    Invalid::new(format!("this is no number; a product needs its `*`, at `{word:.24}`"))
                } else {
                    input::unknown("input", word, names.iter().copied())
                }
            })
        })?;
        Ok(Self { root, inputs: names.len() })
    }

    /// The names of the values that a formula uses, such as `gauge.depth_m` or `pi`, each once and in order.
    /// Of a faulty formula it gives those before the fault, which [`parse`](Self::parse) then reports.
    pub fn names(text: &str) -> Vec<&str> {
        let mut names = Vec::new();
        let _ = read(text, &mut |word| {
            if !names.contains(&word) {
                names.push(word);
            }
            Ok(Term::Input(0))
        });
        names
    }

    /// `values` are in the order of the names. Any other number of them gives NaN.
    pub fn eval(&self, values: &[f64]) -> f64 {
        if values.len() == self.inputs { self.root.value(values) } else { f64::NAN }
    }
}

impl Evaluate for Formula {
    fn run(&self, values: &[f64], _: &Control) -> Result<Run, Invalid> {
        Ok(Run::new(self.eval(values), true))
    }
}

fn read<'a>(text: &'a str, resolve: &mut grammar::Resolve<'a, '_>) -> Result<Term, Invalid> {
    within("its length", text.len() as f64, 0.0..=LONGEST as f64)?;
    let brackets = text.matches('(').count();
    if brackets <= FEW_BRACKETS {
        return grammar::formula(text, resolve);
    }
    // The grammar recurses for each bracket, which may take more stack than the caller has.
    thread::scope(|scope| {
        let roomy = thread::Builder::new().stack_size(brackets * STACK_PER_BRACKET_BYTES);
        let parsing = roomy.spawn_scoped(scope, || grammar::formula(text, resolve));
        let parsing = parsing.map_err(|error| Invalid::new(format!("cannot start a thread: {error}")))?;
        parsing.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}

/// A part of a formula. What depends on no input is worked out once, as the term is made.
enum Term {
    Number(f64),
    Input(usize),
    Unary(fn(f64) -> f64, Box<Term>),
    Binary(fn(f64, f64) -> f64, Box<[Term; 2]>),
}

impl Term {
    fn unary(apply: fn(f64) -> f64, operand: Self) -> Self {
        match operand {
            Self::Number(number) => Self::Number(apply(number)),
            operand => Self::Unary(apply, Box::new(operand)),
        }
    }

    fn binary(apply: fn(f64, f64) -> f64, left: Self, right: Self) -> Self {
        match [left, right] {
            [Self::Number(left), Self::Number(right)] => Self::Number(apply(left, right)),
            operands => Self::Binary(apply, Box::new(operands)),
        }
    }

    fn value(&self, inputs: &[f64]) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Input(index) => inputs[*index],
            Self::Unary(apply, operand) => apply(operand.value(inputs)),
            Self::Binary(apply, operands) => apply(operands[0].value(inputs), operands[1].value(inputs)),
        }
    }
}
