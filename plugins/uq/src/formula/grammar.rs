//! The grammar of a formula.
//!
//! ```text
//! sum     = factor { ("+" | "-" | "*" | "/") factor }      products first, then left to right
//! factor  = signs atom [ ("^" | "**") signs atom ]         so -x^2 is -(x^2)
//! atom    = number | name | [function] "(" sum { "," sum } ")"
//! ```

use loadpath_core::input::{self, Invalid};
use winnow::{
    Parser,
    ascii::digit1,
    combinator::{Infix, alt, dispatch, expression, fail, opt, preceded, repeat},
    error::ParserError,
    token::{any, one_of, take_while},
};

use super::{
    Term,
    functions::{OF_ONE, OF_TWO, power},
};

/// Gives the term that a name stands for.
pub(super) type Resolve<'a, 'r> = dyn FnMut(&'a str) -> Result<Term, Invalid> + Send + 'r;

type Parsed<T> = Result<T, Fault>;

/// Without a cause it only says that another branch should be tried. The box keeps the recursion's frames small.
struct Fault(Option<Box<Invalid>>);

impl ParserError<&str> for Fault {
    type Inner = Self;

    fn from_input(_: &&str) -> Self {
        Self(None)
    }

    fn is_backtrack(&self) -> bool {
        self.0.is_none()
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

impl From<Invalid> for Fault {
    fn from(cause: Invalid) -> Self {
        Self(Some(Box::new(cause)))
    }
}

fn fault(cause: &str, rest: &str) -> Fault {
    match rest.trim() {
        "" => Invalid::new(format!("{cause}, at the end")).into(),
        rest => Invalid::new(format!("{cause}, at `{rest:.24}`")).into(),
    }
}

pub(super) fn formula<'a>(mut text: &'a str, resolve: &mut Resolve<'a, '_>) -> Result<Term, Invalid> {
    let whole =
        sum(&mut text, resolve).and_then(|term| if text.trim().is_empty() { Ok(term) } else { Err(stray(text)) });
    whole.map_err(|fault| fault.0.map_or_else(|| Invalid::new("it cannot be read"), |cause| *cause))
}

/// Why a sum cannot go on, or end, with this.
fn stray(rest: &str) -> Fault {
    let cause = match rest.trim_start().chars().next() {
        None => "a bracket is never closed",
        Some(')') => "this bracket was never opened",
        Some(',') => "there is a comma too many; decimals take a point",
        Some('^' | '*') => "a power of a power needs brackets",
        Some(_) => "one of + - * / ^ is missing",
    };
    fault(cause, rest)
}

fn sum<'a>(text: &mut &'a str, resolve: &mut Resolve<'a, '_>) -> Parsed<Term> {
    expression(|text: &mut &'a str| factor(text, resolve)).infix(operator).parse_next(text)
}

fn operator<'a>(text: &mut &'a str) -> Parsed<Infix<&'a str, Term, Fault>> {
    dispatch! { token(alt(("**", any.take())));
        "+" => Infix::Left(1, |_, a, b| Ok(Term::binary(|a, b| a + b, a, b))),
        "-" => Infix::Left(1, |_, a, b| Ok(Term::binary(|a, b| a - b, a, b))),
        "*" => Infix::Left(2, |_, a, b| Ok(Term::binary(|a, b| a * b, a, b))),
        "/" => Infix::Left(2, |_, a, b| Ok(Term::binary(|a, b| a / b, a, b))),
        _ => fail,
    }
    .parse_next(text)
}

fn factor<'a>(text: &mut &'a str, resolve: &mut Resolve<'a, '_>) -> Parsed<Term> {
    let negative = signs(text)?;
    let mut term = atom(text, resolve)?;
    if takes(text, "^")? || takes(text, "**")? {
        term = Term::binary(power, term, signed(signs(text)?, atom(text, resolve)?));
    }
    Ok(signed(negative, term))
}

/// True for an odd number of minus signs.
fn signs(text: &mut &str) -> Parsed<bool> {
    repeat(0.., token(one_of(['+', '-']))).fold(|| false, |negative, sign| negative ^ (sign == '-')).parse_next(text)
}

fn signed(negative: bool, term: Term) -> Term {
    if negative { Term::unary(|value| -value, term) } else { term }
}

fn atom<'a>(text: &mut &'a str, resolve: &mut Resolve<'a, '_>) -> Parsed<Term> {
    let word = word(text)?;
    if !takes(text, "(")? {
        return value(word, text, resolve);
    }
    let function = Function::named(word)?;
    let mut term = sum(text, resolve)?;
    if let Function::OfTwo(apply) | Function::OfMany(apply) = function {
        if !takes(text, ",")? {
            return Err(fault(&format!("`{word}` needs two values"), text));
        }
        term = Term::binary(apply, term, sum(text, resolve)?);
        while matches!(function, Function::OfMany(_)) && takes(text, ",")? {
            term = Term::binary(apply, term, sum(text, resolve)?);
        }
    }
    if !takes(text, ")")? {
        return Err(stray(text));
    }
    Ok(if let Function::OfOne(apply) = function { Term::unary(apply, term) } else { term })
}

fn value<'a>(word: &'a str, rest: &str, resolve: &mut Resolve<'a, '_>) -> Parsed<Term> {
    match word.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(Term::Number(number)),
        _ if word.is_empty() => Err(fault("a number, an input or a bracket is missing", rest)),
        _ => Ok(resolve(word)?),
    }
}

/// What stands before a bracket.
#[derive(Clone, Copy)]
enum Function {
    None,
    OfOne(fn(f64) -> f64),
    OfTwo(fn(f64, f64) -> f64),
    /// Of two values or more, from left to right.
    OfMany(fn(f64, f64) -> f64),
}

impl Function {
    fn named(name: &str) -> Parsed<Self> {
        let of_one = OF_ONE.iter().map(|&(name, apply)| (name, Self::OfOne(apply)));
        let known = of_one.chain(OF_TWO.iter().map(|&(name, apply)| match name {
            "min" | "max" => (name, Self::OfMany(apply)),
            _ => (name, Self::OfTwo(apply)),
        }));
        match known.clone().find(|known| known.0 == name) {
            Some((_, function)) => Ok(function),
            None if name.is_empty() => Ok(Self::None),
            None => Err(input::unknown("function", name, known.map(|known| known.0)).into()),
        }
    }
}

/// A name or a number, or nothing. The only sign in it is an exponent's.
fn word<'a>(text: &mut &'a str) -> Parsed<&'a str> {
    let mantissa = take_while(1.., ('0'..='9', '.'));
    let signed_exponent = (mantissa, one_of(['e', 'E']), one_of(['+', '-']), digit1);
    let letters = take_while(0.., |letter: char| letter.is_alphanumeric() || "_.".contains(letter));
    token((opt(signed_exponent), letters).take()).parse_next(text)
}

/// Takes a sign if it comes next.
fn takes(text: &mut &str, sign: &'static str) -> Parsed<bool> {
    Ok(opt(token(sign)).parse_next(text)?.is_some())
}

fn token<'a, T>(parser: impl Parser<&'a str, T, Fault>) -> impl Parser<&'a str, T, Fault> {
    preceded(take_while(0.., char::is_whitespace), parser)
}
