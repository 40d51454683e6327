//! A lesson as two pages to print: one for the pupil to fill in, and its answers.

use html_escape::encode_text;
use loadpath_language::{spoken, tr};

use crate::{Knob, Lesson, figure, formula::work_out, paragraphs};

const STYLE: &str = "body{font:11pt/1.45 sans-serif;max-width:46em;margin:2em auto;padding:0 1em}h1{margin-bottom:0}\
h2{font-size:1.1em;margin:1.2em 0 .2em}table{border-collapse:collapse;width:100%}td,th{border:1px solid #777;padding:.45em}\
.line{border-bottom:1px solid #999;height:1.9em}.key{break-before:page;border-top:2px dashed #999;margin-top:3em}\
@media print{body{margin:0}.key{border:0;margin:0}}";
const LINE: &str = r#"<div class="line"></div>"#;
/// The runs of the table lie at these shares of a knob's range.
const RUNS: [f64; 4] = [0.0, 1.0 / 3.0, 2.0 / 3.0, 1.0];

/// In the language that is spoken, and safe in a page.
fn text(raw: &str) -> String {
    encode_text(&paragraphs(raw).iter().map(tr).collect::<Vec<_>>().join(" ")).into_owned()
}

impl<E> Lesson<E> {
    /// The formula's value, with one knob turned.
    fn theory(&self, turned: Option<(&str, f64)>) -> Option<f64> {
        let turn =
            |(name, value)| turned.filter(|turned| turned.0 == name).map_or((name, value), |turned| (name, turned.1));
        let settings: Vec<_> = self.settings().into_iter().map(turn).collect();
        work_out(&self.formula, &settings, None).ok().filter(|value| value.is_finite())
    }

    /// The first knob that changes the formula, or else the first that has a range.
    fn knob_to_vary(&self) -> Option<(&Knob, (f64, f64))> {
        let ranged = || self.knobs.iter().filter_map(|knob| Some((knob, knob.range?)));
        let matters = |(knob, (low, high)): &(&Knob, (f64, f64))| {
            self.theory(Some((&knob.name, *low))) != self.theory(Some((&knob.name, *high)))
        };
        ranged().find(matters).or_else(|| ranged().next())
    }

    fn table(&self, is_key: bool) -> String {
        let Some((knob, (low, high))) = self.knob_to_vary() else { return String::new() };
        let row = |share: f64| {
            let shown = figure(low + share * (high - low));
            let theory = self.theory(Some((&knob.name, shown.parse().unwrap_or(low)))).filter(|_| is_key);
            let theory = theory.map(|value| text(&self.quantity(value))).unwrap_or_default();
            let measured = if is_key { "" } else { "<td></td>" };
            format!("<tr><td>{} {}</td>{measured}<td>{theory}</td></tr>", text(&shown), text(&knob.unit))
        };
        let (label, measured) =
            (text(&knob.label), if is_key { String::new() } else { format!("<th>{}</th>", text("Measured")) });
        let (by_formula, rows) = (text("By the formula"), RUNS.map(row).concat());
        format!("<table><tr><th>{label}</th>{measured}<th>{by_formula}</th></tr>{rows}</table>")
    }
}

/// A whole HTML page, which needs no other file.
pub fn worksheet<E>(title: &str, lesson: &Lesson<E>) -> String {
    let (title, law, question) = (text(title), text(&lesson.law), text(&lesson.question));
    let setting = |knob: &Knob| [&knob.label, &figure(knob.value), &knob.unit].map(|words| text(words)).join(" ");
    let settings: Vec<String> = lesson.knobs.iter().filter(|knob| knob.range.is_some()).map(setting).collect();
    let noting = text("Note the settings that do it.");
    let task = lesson.task.as_ref().map(|task| format!("<p>{}. {noting}</p>{LINE}", text(&task.text)));
    let asked: Vec<_> =
        lesson.exercises.iter().map(|exercise| format!("<li>{}{LINE}{LINE}</li>", text(&exercise.ask))).collect();
    let answers: Vec<_> =
        lesson.exercises.iter().map(|exercise| format!("<li>{}</li>", text(&exercise.answer))).collect();
    let solved =
        lesson.knobs.iter().filter_map(|knob| Some(Knob { value: *lesson.solution.get(&knob.name)?, ..knob.clone() }));
    let solved: Vec<_> = solved.map(|knob| setting(&knob)).collect();
    let predicted = lesson.theory(None).map(|value| lesson.quantity(value)).unwrap_or_default();
    let [predict, experiment, compare, think] =
        ["1. Predict", "2. Experiment", "3. Compare", "4. Think"].map(|step| format!("<h2>{}</h2>", text(step)));
    let language = spoken().tag().to_owned();
    [
        format!(r#"<!doctype html><html lang="{language}"><meta charset="utf-8"><title>{title}</title><style>{STYLE}</style>"#),
        format!("<h1>{title}</h1><p>{}</p>{LINE}", text("Name and date:")),
        format!("{predict}<p>{question} <i>{}</i></p>{LINE}", settings.join("; ")),
        format!("{experiment}{}", task.unwrap_or_default()),
        format!("{compare}<p>{} {law}</p>", text("Begin again, and change only this setting. The formula is")),
        lesson.table(false),
        format!("{think}<ol>{}</ol>", asked.concat()),
        format!(r#"<div class="key"><h1>{} {title}</h1>"#, text("Answers:")),
        format!("{predict}<p>{} {}</p>", text(&format!("The formula gives {predicted}.")), text(&lesson.explanation)),
        format!("{experiment}<p>{} {}</p>", text("One answer:"), solved.join("; ")),
        format!("{compare}<p>{}</p>", text("A run that does not do the task may give no measurement.")),
        lesson.table(true),
        format!("{think}<ol>{}</ol>", answers.concat()),
        format!("<p><small>{}</small></p></div></html>\n", text("Loadpath is educational, and is not certified for design.")),
    ]
    .join("\n")
}
