//! A finished study: the answer, the plots, and the sample that the player has picked.

use std::sync::Arc;

use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_studies::Findings;
use loadpath_uq::figures::{Figures, digits};

use super::plots;
use crate::ui::theme;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Samples,
    Causes,
    Convergence,
}

pub(super) enum Request {
    /// The world of one sample.
    Watch(usize),
    Map,
    Export,
}

pub(super) struct Report {
    pub findings: Arc<Findings>,
    figures: Figures,
    tab: Tab,
    /// The input along the scatter plot.
    across: usize,
    picked: Option<usize>,
}

impl Report {
    pub fn new(findings: Findings) -> Self {
        let figures = Figures::of(&findings.results);
        let across = figures.tornado.first().map_or(0, |&(input, _)| input);
        Self { findings: Arc::new(findings), figures, tab: Tab::Samples, across, picked: None }
    }

    pub fn show(&mut self, ui: &mut Ui, preparing: bool) -> Option<Request> {
        let (findings, mut request) = (self.findings.clone(), None);
        let (results, summary) = (&findings.results, &findings.results.summary);
        let shown = |value: Option<f64>| value.map_or("none".into(), |value| digits(value, 3));
        ui.label(RichText::new(tr(results.headline())).color(theme::palette(ui).text).strong());
        let [mean, deviation, low, high] =
            [summary.mean, summary.std_dev, summary.interval_95[0], summary.interval_95[1]].map(shown);
        let [least, median, greatest] = [summary.min, summary.median, summary.max].map(shown);
        ui.weak(tr(format!(
            "{}: {mean} ± {deviation}, and 95% lie from {low} to {high}, for the ranges assumed below",
            summary.output
        )))
        .on_hover_text(tr(format!("Least {least}, median {median}, greatest {greatest}")));
        for warning in &summary.warnings {
            ui.colored_label(theme::palette(ui).alert, tr(format!("{} {warning}", icon::WARNING)));
        }
        plots::histogram(ui, results, &self.figures);
        let tabs = [(Tab::Samples, "Samples"), (Tab::Causes, "What matters"), (Tab::Convergence, "Convergence")];
        ui.horizontal(|ui| theme::tabs(ui, &mut self.tab, tabs));
        match self.tab {
            Tab::Samples => request = self.samples(ui, preparing).map(Request::Watch),
            Tab::Causes => plots::tornado(ui, results, &self.figures),
            Tab::Convergence => plots::convergence(ui, &self.figures),
        }
        ui.horizontal(|ui| {
            if findings.hazard.is_some() && theme::button(ui, icon::MAP_TRIFOLD, "Show the map", false) {
                request = Some(Request::Map);
            }
            if theme::button(ui, icon::EXPORT, "Export", false) {
                request = Some(Request::Export);
            }
        });
        request
    }

    /// Returns a sample whose world is to be watched.
    fn samples(&mut self, ui: &mut Ui, preparing: bool) -> Option<usize> {
        let results = &self.findings.results;
        let (inputs, has_worlds) = (&results.study.inputs, results.study.model.start().is_some());
        let clicked = plots::scatter(ui, results, &self.figures, self.across, self.picked);
        self.picked = clicked.or(self.picked);
        ui.horizontal(|ui| {
            ui.weak(tr("against"));
            egui::ComboBox::from_id_salt("across").selected_text(tr(&inputs[self.across].name)).show_ui(ui, |ui| {
                for &(input, _) in &self.figures.tornado {
                    ui.selectable_value(&mut self.across, input, tr(&inputs[input].name));
                }
            });
        });
        if let Some(sample) = self.picked {
            let values = inputs.iter().zip(results.design.sample(sample));
            let values: Vec<_> = values.map(|(input, value)| format!("{} {}", input.name, digits(value, 3))).collect();
            let verdict = if results.failed(sample) == Some(true) { ", and fails" } else { "" };
            ui.label(tr(format!("Sample {} gives {}{verdict}.", sample + 1, digits(results.outputs[sample], 3))));
            ui.weak(tr(values.join(", ")));
        }
        ui.weak(tr(match (preparing, has_worlds) {
            (true, _) => "Making its world…",
            (false, true) => "Click a sample to watch that very world.",
            (false, false) => "Click a sample to see its values.",
        }));
        clicked.filter(|_| has_worlds)
    }
}
